"""Finding entries by what they say. A hidden roll says nothing until it is shown (B6)."""

from django.db.models import BigIntegerField, Q, TextField
from django.db.models.functions import Cast, Coalesce

from campaign.models import Campaign
from rules.names import fold
from sheets.characters.events import Corrected, Edited, Remembered, StatusChanged
from sheets.clock.events import ClockMoved, TimerChanged
from sheets.dice.events import DiceRevealed, DiceRolled
from sheets.fields.events import ValuesChanged
from sheets.gear.events import GearChanged, Given, Paid
from sheets.log.events import Undone
from sheets.models.log import Entry, fact
from sheets.party.events import Rewarded
from sheets.party.tonight.events import Lent
from sheets.rolling.events import Called
from sheets.training.events import CourseChanged, WeekStudied

DICE = [DiceRolled.kind, DiceRevealed.kind]
DEATHS = [StatusChanged.kind, Remembered.kind]
# What people typed, and the kinds of entry that hold it.
TYPED = {
    "purpose": DICE,
    "steps__0__line": [GearChanged.kind],
    "steps__0__now": [GearChanged.kind],
    "steps__0__was": [GearChanged.kind],
    "what": [Given.kind],
    "why": [Paid.kind, Rewarded.kind, Corrected.kind, Undone.kind],
    "cause": DEATHS,
    "last_words": DEATHS,
    "teacher": [CourseChanged.kind, WeekStudied.kind],
    "to": [Lent.kind],
    "player": [Edited.kind],
    "timer": [TimerChanged.kind],
    "ended__0__0": [ClockMoved.kind],
    "values__0__field": [ValuesChanged.kind],
    "skill": [Called.kind],  # of a save or an ability
}


def mentioning(campaign: Campaign, text: str) -> Q:
    """SQLite ignores case in ASCII only, so the distinct texts are compared in Python."""
    found, wanted = Q(), fold(text)
    for path, kinds in TYPED.items():
        entries = Entry.with_secrets.filter(campaign=campaign, kind__in=kinds).annotate(
            typed=Cast(fact(path), TextField())
        )
        labels = entries.values_list("typed", flat=True).distinct()
        matches = [label for label in labels if label and wanted in fold(label)]
        found |= Q(pk__in=entries.filter(typed__in=matches).values("pk"))
    return found


def checks(campaign: Campaign, *, succeeded: bool) -> Q:
    """Ordinary dice that had a number to beat, which a modifier may have moved (D3)."""
    total, moved_to, target = (
        Cast(fact(path), BigIntegerField())
        for path in ("total", "moved_to__number", "target__number")
    )
    rolls = campaign.entries.filter(kind__in=DICE).alias(margin=total - Coalesce(moved_to, target))
    under = rolls.saying(target__under=True)
    over = rolls.exclude(pk__in=under.values("pk"))
    if succeeded:
        under, over = under.filter(margin__lte=0), over.filter(margin__gte=0)
    else:
        under, over = under.filter(margin__gt=0), over.filter(margin__lt=0)
    return Q(pk__in=under.values("pk")) | Q(pk__in=over.values("pk"))
