"""Backs up beside the server: soon after play goes quiet, during long play, and at the stop."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta

from django.conf import settings
from django.db import Error, connection
from django.utils import timezone

from campaign import features
from campaign.backups import alarms, copies, rotation
from campaign.backups.state import State
from campaign.config.folder import lock

LOOK_EVERY = timedelta(minutes=5)
LONGEST_WAIT = timedelta(minutes=40)  # for a quiet moment

logger = logging.getLogger(__name__)


class Keeper:
    def __init__(self) -> None:
        self.seen: State | None = None
        self.up_to_date: datetime | None = None
        self.tidied: date | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        stopping = threading.Event()

        def keep_looking() -> None:
            self.look()
            while not stopping.wait(LOOK_EVERY.total_seconds()):
                self.look()

        threading.Thread(target=keep_looking, daemon=True).start()
        try:
            yield
        finally:
            stopping.set()
            self.back_up(at_once=True)

    def look(self) -> None:
        self.back_up()
        try:
            if self.tidied != (today := timezone.now().date()):
                for feature in features.installed:
                    if feature.daily:
                        feature.daily()
                self.tidied = today
        except Error:
            logger.exception("Deleted campaigns could not be cleared away")
        finally:
            connection.close()

    def back_up(self, *, at_once: bool = False) -> None:
        """Back up if anything has changed, once play is quiet or the longest wait is over."""
        try:
            with lock(settings.DATA):
                state, saved, now = State.now(), State.saved(), timezone.now()
                is_quiet, self.seen = state == self.seen, state
                waited = abs(now - self.up_to_date) if self.up_to_date else LONGEST_WAIT
                if state != saved and state.campaigns:
                    if not (at_once or is_quiet or waited >= LONGEST_WAIT):
                        return
                    _back_up(state, saved, now.date())
                self.up_to_date = now
        except Exception as failure:  # whatever it was, the host must hear of it
            alarms.NO_BACKUP.sound(" ".join(str(failure).split()))
        else:
            alarms.NO_BACKUP.clear()


def _back_up(state: State, saved: State, today: date) -> None:
    if saved.epoch != state.epoch:  # then today's backups may hold what this database lacks
        rotation.set_aside(copies.folder("backups"), today, copies.stamp())
        (saved := State(epoch=state.epoch)).save()
    changed = [
        pk for pk, revision in state.campaigns.items() if saved.campaigns.get(pk) != revision
    ]
    copies.daily(today)
    for feature in features.installed:
        if feature.with_backup:
            feature.with_backup(today, changed)
    state.save()
