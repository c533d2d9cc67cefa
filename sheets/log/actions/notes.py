from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.names import fold
from sheets.log.queries import require_writer
from sheets.models import Entry, GameSession, Note
from sheets.parts import Part
from sheets.versions.texts import of_notes


@action
def add_note(write: Write, about: Entry | GameSession, text: str) -> None:
    """Anyone at the table may."""
    write.touch_only(*_showing(write, about) if text else ())
    if text:
        about.notes.create(
            campaign=write.campaign, seat=write.seat, at=write.now, text=text, folded=fold(text)
        )


@action
def edit_note(write: Write, note: Note, text: str) -> None:
    """Change a note. Emptied, it is removed."""
    require_writer(write.seat, note)
    write.touch_only(*_showing(write, note.about))
    of_notes(write.seat, note.about).keep(note.text, text)
    if text:
        note.text, note.folded = text, fold(text)
        note.save()
    else:
        note.delete()


def _showing(write: Write, about: Entry | GameSession) -> list[str]:
    """The parts that a note changes. One on a sealed roll is sealed with it."""
    if isinstance(about, GameSession):
        return [stamps.EVERYTHING]
    if about.is_secret or hasattr(about, "seal"):
        return [stamps.GM, stamps.private(write.seat.pk)]
    return [Part.NOTES.of(about), Part.LOG.of(about.character_id)]
