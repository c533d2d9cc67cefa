"""The records and the fallen, under the names that they have now."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Coalesce

from campaign.models import Campaign
from rules.names import sort_key
from rules.system import System
from sheets.characters.deaths import Death, latest_deaths
from sheets.chronicle.rulings import Rulings
from sheets.history import dating
from sheets.history.dating import When
from sheets.history.records import longest_chases, riches
from sheets.models import Character, GameSession, SheetSkill, Skill, Status

MOST_SKILLS = 3


class Rating(NamedTuple):
    """A skill's grade, to be drawn as a word or as circles."""

    rules: System
    skill: Skill
    value: int

    @property
    def grade(self) -> str:
        return self.rules.grade(self.value)

    @property
    def marks(self) -> list[str]:
        return self.rules.grade_marks(self.value)


class LongChase(NamedTuple):
    character: Character
    rating: Rating
    attempts: int
    began: When
    ended: When


class RichEvening(NamedTuple):
    session: GameSession
    coin: int
    xp: int


class Grave(NamedTuple):
    character: Character
    death: Death | None  # unless its entry cannot be read
    when: When | None
    best: list[Rating]


def long_chases(campaign: Campaign) -> list[LongChase]:
    found, rulings = longest_chases.longest(campaign), Rulings(campaign)
    characters = Character.with_undone.in_bulk({chase.key.character for chase in found})
    skills = campaign.skills.in_bulk({chase.key.skill for chase in found})
    dated = dating.of_entries(campaign, [n for chase in found for n in (chase.first, chase.last)])
    return [
        LongChase(
            characters[chase.key.character],
            Rating(rulings.at(chase.last), skills[chase.key.skill], chase.reached),
            chase.attempts,
            dated[chase.first],
            dated[chase.last],
        )
        for chase in found
    ]


def rich_evenings(campaign: Campaign) -> list[RichEvening]:
    hauls = riches.richest(campaign)
    sessions = campaign.game_sessions.defer("write_up").in_bulk({haul.session for haul in hauls})
    return [RichEvening(sessions[pk], coin, xp) for coin, xp, pk in hauls if pk in sessions]


def graves(campaign: Campaign) -> list[Grave]:
    """The latest death first."""
    dead = campaign.characters.filter(status=Status.DEAD)
    deaths, best = latest_deaths(campaign), _best_ratings(campaign)
    dated = dating.of_entries(campaign, [death.number for death in deaths.values()])
    found = []
    for character in dead.select_related("seat"):
        death = deaths.get(character.pk)
        when = dated[death.number] if death else None
        found.append(Grave(character, death, when, best[character.pk][:MOST_SKILLS]))
    return sorted(found, key=lambda grave: -grave.death.number if grave.death else 0)


def _best_ratings(campaign: Campaign) -> dict[int, list[Rating]]:
    rules, best = campaign.rules, defaultdict(list)
    rows = SheetSkill.objects.select_related("skill").filter(
        character__campaign=campaign,
        character__status=Status.DEAD,
        value__gte=Coalesce(F("skill__base") + 1, rules.next_grade(rules.untrained)),
    )
    for row in sorted(rows, key=lambda row: (-row.value, sort_key(row.skill.name))):
        best[row.character_id].append(Rating(rules, row.skill, row.value))
    return best
