"""What a TV shows. It has no seat, so it reads as a player who has done nothing."""

from math import ceil
from typing import NamedTuple

from campaign.models import Campaign, Seat
from sheets.access import in_play
from sheets.dice.events import DiceRolled
from sheets.log import lines
from sheets.log.events import Event, kinds
from sheets.log.lines import Line
from sheets.models import Character, GameSession, SheetSkill
from sheets.party.tonight.queries import here
from sheets.rolling.events import Bought, Rolled

LATELY = 3  # lines under the latest roll
MOST_SHOWN = 12  # characters


class Goal(NamedTuple):
    """A grade that one more letter or tally brings."""

    skill: str
    grade: str


class Member(NamedTuple):
    character: Character
    goal: Goal | None  # the highest, of several


class Party(NamedTuple):
    members: list[Member]
    more: int  # for whom there is no room

    @property
    def layout(self) -> str:
        """The stylesheet's classes for how many stand in a row, and how many rows that makes."""
        across = 3 if len(self.members) in (1, 2, 3, 5, 6) else 4
        return f"across-{across} rows-{ceil(len(self.members) / across)}"


def party(campaign: Campaign) -> Party:
    tonight, rules = here(campaign, in_play(campaign)), campaign.rules
    shown, goals = tonight[:MOST_SHOWN], {}
    skills = SheetSkill.objects.filter(character__in=shown).order_by("value", "pk")
    for character, skill, value in skills.values_list("character", "skill__name", "value"):
        if rules.is_one_short(value):
            goals[character] = Goal(skill, rules.grade(value + 1))
    return Party([Member(each, goals.get(each.pk)) for each in shown], len(tonight) - len(shown))


def latest_roll(campaign: Campaign) -> Line | None:
    """The last that fell in the open, and still stands."""
    rolls = campaign.entries.filter(kind__in=kinds(_has_dice)).standing().order_by("-number")
    return next(iter(lines.read(Seat.onlooker(campaign), rolls, 1)), None)


def lately(campaign: Campaign, besides: Line | None) -> list[Line]:
    found = lines.tail(Seat.onlooker(campaign))
    return [line for line in found if not besides or line.pk != besides.pk][:LATELY]


def game_session(campaign: Campaign) -> GameSession | None:
    return campaign.game_sessions.filter(last_entry=None).first() if campaign.is_playing() else None


def _has_dice(event: type[Event]) -> bool:
    return issubclass(event, Rolled | Bought | DiceRolled)
