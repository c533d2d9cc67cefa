"""What a feature may ask to be called for. `sheets/features.py` lists the features."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from datetime import date
from types import ModuleType
from typing import Any, Protocol

from campaign.models import Seat


class Worker(Protocol):
    """Runs beside the server, and is woken after each POST."""

    def running(self) -> AbstractAsyncContextManager[None]: ...
    def wake(self) -> None: ...


@dataclass(frozen=True)
class Feature:
    events: Sequence[ModuleType] = ()  # importing one makes its kinds of entry known
    after_entries: Callable[[Any, list[Any]], None] | None = None  # which an action has logged
    when_shut_out: Callable[[Iterable[Seat]], None] | None = None
    with_backup: Callable[[date, list[int]], None] | None = None  # gets the changed campaigns
    daily: Callable[[], None] | None = None
    worker: Callable[[], Worker] | None = None


installed: list[Feature] = []


def shut_out(seats: Iterable[Seat]) -> None:
    """Their devices are shut out, so whatever those set up must end too."""
    for feature in installed:
        if feature.when_shut_out:
            feature.when_shut_out(seats)
