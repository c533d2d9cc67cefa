"""The data folder: the SQLite database, its backups, the secret, and a few notes."""

import os
import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from django.core.exceptions import ImproperlyConfigured
from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path

from rules.refusal import Refusal

INHERITED = "inherited-"
HOST_LOCKED_OUT = "host-locked-out"  # while this file is there, each start prints a link for them


def data_folder() -> Path:
    chosen = os.environ.get("SKILLBOOK_DATA") or user_data_path("skillbook", appauthor=False)
    folder = Path(chosen).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Skillbook cannot write to its data folder, {folder} ({error.strerror}). "
            "Set SKILLBOOK_DATA to a folder of your own."
        ) from None
    return folder


def secret_in(folder: Path) -> str:
    path = folder / "secret"
    if not path.exists():
        with lock(folder):
            if not path.exists():  # another first start may have been quicker
                _note_once(folder / "name", secrets.token_hex(8))
                (folder / HOST_LOCKED_OUT).touch()  # no device has a cookie of a new secret's
                write_note(path, secrets.token_urlsafe(50))
    return path.read_text().strip()


def name_of(folder: Path) -> str:
    """A folder that has a secret and yet no name was made by version 1 or 2."""
    return _note_once(folder / "name", INHERITED + secrets.token_hex(8))


def _note_once(path: Path, text: str) -> str:
    if not path.exists():
        with lock(path.parent):
            if not path.exists():
                write_note(path, text)
    return path.read_text()


def keep_private(*paths: Path) -> None:
    """Only what is Skillbook's own, since the folder may be one that holds other things too."""
    for path in paths:
        with suppress(OSError):  # it is not there, or on a disk that has no permissions
            path.chmod(path.stat().st_mode & 0o700)


def lock(folder: Path) -> BaseFileLock:
    """Held while drafting, migrating or restoring. The system frees it if its holder is killed."""
    return FileLock(folder / "lock", is_singleton=True)


@contextmanager
def drafting(folder: Path, within: Path, kind: str = "copy") -> Iterator[Path]:
    """An empty file that is gone afterwards, unless it is put in place.

    Each data folder has one name for it, so a draft that a kill left on a USB stick is reused.
    """
    draft = within / f".draft-{kind}-{zlib.crc32(bytes(folder)):08x}"
    with lock(folder):
        _remove(within, draft.name)
        draft.touch(mode=0o600)
        try:
            yield draft
        finally:
            _remove(within, draft.name)


def put_in_place(draft: Path, target: Path) -> None:
    """A kill, a full disk or a power cut leaves the old file or the new, and never half of one."""
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.replace(target)


def read_note(path: Path, otherwise: str = "") -> str:
    return path.read_text("utf-8") if path.exists() else otherwise


def write_note(path: Path, text: str) -> None:
    with drafting(path.parent, path.parent, "note") as draft:
        draft.write_text(text, "utf-8")
        put_in_place(draft, path)


def remove_stale_drafts(folder: Path) -> None:
    with lock(folder):
        for within in (folder, folder / "backups", *folder.glob("backups/campaign-*")):
            _remove(within, ".draft-")


def _remove(within: Path, prefix: str) -> None:
    for file in within.glob(f"{prefix}*"):  # SQLite's journals too
        file.unlink(missing_ok=True)


def require_replaceable(target: Path, kind: str, is_one: Callable[[Path], bool]) -> None:
    """A command writes over nothing but an empty file, or an earlier output of its own kind."""
    if target.exists() and not (target.is_file() and (not target.stat().st_size or is_one(target))):
        raise Refusal(
            f"{target} is not a {kind}, so it was left alone. "
            "Name another file, or delete that one first."
        )
