"""Plays a sample campaign, one evening a week, up to the present."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from campaign import seats
from campaign.models import Account, Campaign
from campaign.turns import Turn, take_turn
from rules.dice import RandomDice
from sheets.actions import characters, rolls, skills, undo
from sheets.demo.cast import Story
from sheets.models import Character, Counter

EVENINGS = 12
LONGEST_EVENING = 200  # entries
PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four")


class Table:
    def __init__(self, story: Story, gm: Account | None) -> None:
        self.story = story
        self.random = Random(story.name)
        self.dice = RandomDice(self.random)
        campaign = Campaign(name=story.name, system=story.system, house_rules=story.house_rules)
        self.gm = seats.found(campaign, "GM", gm)

    def play(self, entries: int, progress: Callable[[int], None] | None = None) -> None:
        evenings = max(min(EVENINGS, entries // 40), entries // LONGEST_EVENING, 1)
        last = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(2)
        self.now = last - timedelta(weeks=evenings)
        self.gather()
        for evening in range(1, evenings + 1):
            self.now = last - timedelta(weeks=evenings - evening)
            # One turn for a whole evening keeps a long demo quick.
            with self.turn():
                self.evening(until=entries * evening // evenings)
            if progress:
                progress(self.held.campaign.last_entry)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with take_turn(self.gm, self.dice, self.now) as self.held:
            yield

    def by(self, character: Character | None = None) -> Turn:
        """The turn as a character's player or the GM has it, a moment later."""
        self.now += timedelta(seconds=self.random.randint(5, self.pace))
        seat = self.seats[character.pk] if character else self.held.seat
        seat.campaign = self.held.campaign
        return replace(self.held, seat=seat, now=self.now)

    def gather(self) -> None:
        self.pace = 60
        with self.turn():
            skills.set_list(self.held, self.story.skills)
            self.players = [seats.add(self.held, name) for name in PLAYERS[: len(self.story.party)]]
            parse = self.held.campaign.rules.parse
            self.party = {
                characters.copy_from_paper(
                    self.by(),
                    member.name,
                    {skill: parse(label) for skill, label in member.skills.items()},
                    seat=seat,
                    **member.details,
                ).pk: list(member.skills)
                for member, seat in zip(self.story.party, self.players, strict=True)
            }
            self.seats = dict(zip(self.party, self.players, strict=True))

    def someone(self) -> Character:
        return self.held.campaign.characters.get(pk=self.random.choice(list(self.party)))

    def evening(self, until: int) -> None:
        campaign = self.held.campaign
        self.pace = max(6, min(600, 7 * 3600 // max(until - campaign.last_entry, 1)))
        scenes = {self.roll: 88, self.wound: 6, self.slip: 2}
        while campaign.last_entry < until:
            self.random.choices(list(scenes), list(scenes.values()))[0](self.someone())

    def skill_for(self, character: Character) -> str:
        favourites = self.party[character.pk][:3]
        return self.random.choice(favourites * 6 + self.story.skills[:-1])

    def roll(self, character: Character) -> None:
        skill = self.skill_for(character)
        notes = self.story.notes.get(skill, [""])
        rolls.roll(
            self.by(character),
            character,
            skill,
            modifier=self.random.choice([0] * 8 + [1, -1, 2, -2]),
            note=self.random.choice(notes) if self.random.random() < 0.1 else "",
        )

    def wound(self, character: Character) -> None:
        hurt = character.hp - self.random.randint(1, 4)
        hp = hurt if hurt > 0 else character.hp_max
        characters.set_counters(self.by(character), character, {Counter.HP: hp})

    def slip(self, character: Character) -> None:
        entry, _ = rolls.roll(self.by(character), character, self.skill_for(character))
        undo.undo(self.by(character), entry, "wrong skill")
