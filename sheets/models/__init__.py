from sheets.models.characters import (
    Character,
    Colour,
    Portrait,
    Share,
    SheetSkill,
    Skill,
    Status,
)
from sheets.models.discord import Webhook
from sheets.models.fields import FieldKind, FieldValue, SheetField
from sheets.models.log import Counter, Effect, Entry, FormerSession, GameSession, Note, Seal
from sheets.models.party import PartySheet
from sheets.models.timers import Timer
from sheets.models.tokens import Token
from sheets.models.training import Course, Ending, Mentor, MentorSkill, Seeking, Stage
from sheets.models.versions import FormerText, TextKind

__all__ = [
    "Character",
    "Colour",
    "Counter",
    "Course",
    "Effect",
    "Ending",
    "Entry",
    "FieldKind",
    "FieldValue",
    "FormerSession",
    "FormerText",
    "GameSession",
    "Mentor",
    "MentorSkill",
    "Note",
    "PartySheet",
    "Portrait",
    "Seal",
    "Seeking",
    "Share",
    "SheetField",
    "SheetSkill",
    "Skill",
    "Stage",
    "Status",
    "TextKind",
    "Timer",
    "Token",
    "Webhook",
]
