"""Which backups are kept. Only a checked copy ever pushes an old one out."""

import re
import shutil
from collections.abc import Callable
from datetime import date
from pathlib import Path

from django.conf import settings

from campaign.config.folder import drafting, put_in_place

KEPT = {"daily": 10, "weekly": 5, "monthly": 12, "before-upgrade": 10}


def keep_daily(folder: Path, suffix: str, day: date, make: Callable[[Path], None]) -> None:
    """Have `make` write the day's backup anew. The first of a week or month is kept as that too."""
    make(daily := folder / f"daily-{day}{suffix}")
    prune("daily", daily)
    for kind, label in (("weekly", f"{day:%G-W%V}"), ("monthly", f"{day:%Y-%m}")):
        if not (target := folder / f"{kind}-{label}{suffix}").exists():
            duplicate(daily, target)
        prune(kind, target)


def set_aside(folder: Path, day: date, stamp: str) -> None:
    """Keep a day's backups from being written over."""
    for daily in list(folder.rglob(f"daily-{day}.*")):
        daily.rename(daily.with_name(daily.name.replace(f"daily-{day}", f"superseded-{stamp}")))


def duplicate(source: Path, target: Path) -> None:
    with drafting(settings.DATA, target.parent) as draft:
        shutil.copyfile(source, draft)
        put_in_place(draft, target)


def prune(kind: str, newest: Path) -> None:
    """`newest` stays whatever its date, since the clock may have been wrong."""
    named_alike = re.sub(r"\d", "[0-9]", newest.name)  # so a file that the host named is safe
    others = set(newest.parent.glob(named_alike)) - {newest}
    for old in sorted(others, reverse=True)[KEPT[kind] - 1 :]:
        old.unlink(missing_ok=True)
