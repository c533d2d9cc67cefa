"""On PostgreSQL, a backup also has a campaign file for each campaign."""

from datetime import date
from functools import partial
from pathlib import Path

from django.conf import settings
from django.db import transaction

from campaign.backups import copies, rotation
from campaign.config.folder import drafting, put_in_place, read_note
from campaign.models import Campaign
from rules.refusal import Refusal
from sheets.files import checking
from sheets.files.audit import differences
from sheets.files.exporting import export


def daily(day: date, changed: list[int]) -> None:
    """One campaign that fails its check does not cost the others their backups."""
    failures = []
    for campaign in Campaign.objects.filter(pk__in=changed).order_by("pk"):
        folder = _folder_of(campaign)
        try:
            rotation.keep_daily(folder, ".json", day, partial(back_up, campaign))
        except Refusal as refusal:
            failures.append(f"{campaign}: {refusal}")
        except Campaign.DoesNotExist:
            continue  # deleted meanwhile
    if failures:
        raise Refusal(" ".join(failures))


def _folder_of(campaign: Campaign) -> Path:
    """The backups of another campaign that once had this id are moved out of the way first."""
    folder = copies.folder(name := f"backups/campaign-{campaign.pk}")
    note = folder / ".campaign"
    if read_note(note) != campaign.mark:
        if any(folder.glob("*.json")):
            folder.rename(f"{folder}-until-{copies.stamp()}")
        (copies.folder(name) / note.name).write_text(campaign.mark)
    return folder


def back_up(campaign: Campaign, target: Path) -> None:
    """A file counts only if it passes the checks of an import."""
    with transaction.atomic():
        locked = Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)
        if difference := next(differences(locked), None):
            raise Refusal(difference)
    with drafting(settings.DATA, target.parent) as draft:
        with draft.open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(export(campaign.pk))
        checking.read(draft.read_bytes())
        put_in_place(draft, target)
