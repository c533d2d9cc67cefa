from sheets.models.characters import Character, SheetSkill, Skill, Status
from sheets.models.log import Counter, Effect, Entry, FormerSession, GameSession, Note, Seal
from sheets.models.training import Course, Ending, Mentor, MentorSkill, Stage

__all__ = [
    "Character",
    "Counter",
    "Course",
    "Effect",
    "Ending",
    "Entry",
    "FormerSession",
    "GameSession",
    "Mentor",
    "MentorSkill",
    "Note",
    "Seal",
    "SheetSkill",
    "Skill",
    "Stage",
    "Status",
]
