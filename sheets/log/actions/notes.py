from campaign.writes import Write, action
from rules.names import fold
from sheets.log.queries import require_writer
from sheets.models import Entry, GameSession, Note
from sheets.versions.texts import of_notes


@action
def add_note(write: Write, about: Entry | GameSession, text: str) -> None:
    """Anyone at the table may."""
    if text:
        about.notes.create(
            campaign=write.campaign, seat=write.seat, at=write.now, text=text, folded=fold(text)
        )


@action
def edit_note(write: Write, note: Note, text: str) -> None:
    """Change a note. Emptied, it is removed."""
    require_writer(write.seat, note)
    of_notes(write.seat, note.about).keep(note.text, text)
    if text:
        note.text, note.folded = text, fold(text)
        note.save()
    else:
        note.delete()
