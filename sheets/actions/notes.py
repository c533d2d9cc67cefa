from campaign.turns import Turn
from rules.words import fold
from sheets.models import Entry, GameSession, Note


def add_note(turn: Turn, about: Entry | GameSession, text: str) -> None:
    if text:
        about.notes.create(
            campaign=turn.campaign, seat=turn.seat, at=turn.now, text=text, folded=fold(text)
        )


def edit_note(turn: Turn, note: Note, text: str) -> None:
    """Change a note. Emptied, it is removed."""
    if text:
        note.text, note.folded = text, fold(text)
        note.save()
    else:
        note.delete()
