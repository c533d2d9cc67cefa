"""The data folder: the SQLite database, its backups, the secret and the last address served."""

import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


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
        # Renamed into place, so that a crash or a full disk never leaves half a secret.
        with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
