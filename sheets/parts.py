"""What the commonest writes touch, and regions stand on. Any other write touches everything."""

from enum import StrEnum, auto

from django.db.models import Model


class Part(StrEnum):
    """Each is the whole table's. `of` narrows it to what the comment names."""

    LOG = auto()  # a character
    DEEDS = auto()  # a seat, whose entries decide what it may undo
    NOTES = auto()  # an entry
    DICE = auto()  # a character, or None for the GM's own
    HP = auto()  # a character
    GEAR = auto()  # a character, or None for the party's
    SKILLS = auto()  # a character
    SKILL = auto()  # a skill, on whichever sheet
    RISES = auto()  # a rating or a pip was gained or lost
    GROWTH = auto()  # who may roll their ticks now
    CALLS = auto()  # one was answered
    CLOCK = auto()  # turns passed, or a timer changed
    SESSION = auto()  # a game session began

    def of(self, row: Model | int | None) -> str:
        return f"{self}:{getattr(row, 'pk', row)}"
