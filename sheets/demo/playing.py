"""Plays a sample campaign, one evening a week, up to the present."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from random import Random

from django.utils import timezone

from campaign import limits
from campaign.models import Seat
from campaign.seats import seating
from campaign.writing.writes import Write, begin_write
from rules import notation
from rules.creation import Choices
from rules.dice import RandomDice
from rules.skill_lines import read_lines
from rules.terms import Terms
from sheets import unfinished
from sheets.campaigns.skill_list.actions import set_lines
from sheets.characters.actions import creation, editing
from sheets.demo import downtime
from sheets.demo.cast import NOTES, Member, Story
from sheets.demo.evenings import DOBS_END
from sheets.dice.actions import roll_dice
from sheets.fields.actions import add_missing, add_old_school, set_values
from sheets.fields.queries import stats_of
from sheets.gear import actions as gear
from sheets.gear.packs import GM, PARTY, Pack, PackRow
from sheets.growth import actions as growth
from sheets.growth.queries import ready
from sheets.history import actions as history
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from sheets.log.actions import notes, undo
from sheets.models import Character, Counter, Status
from sheets.party import actions as party
from sheets.rolling.actions import calls, rolls
from sheets.rolling.queries import offer
from sheets.skills.queries import sheet_rows

EVENINGS = 12
LONGEST_EVENING = 80  # entries
XP_PER_LEVEL = 500
TOP_LEVEL = 14
RESTOCK = 6  # of something that has run out
DUES = 5  # coin for the party's purse
PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four")


def _mark_for(level: int) -> int:
    return XP_PER_LEVEL * level**2


class Table:
    def __init__(self, story: Story, gm: Seat) -> None:
        self.story, self.gm = story, gm
        self.rules, self.random = gm.campaign.rules, Random(story.name)
        lines = read_lines("\n".join(story.skills), (), limits.NAME)
        self.listed = [line for _written, line in lines if line]
        self.dice = RandomDice(self.random)

    def play(self, entries: int, progress: Callable[[int], None] | None = None) -> None:
        evenings = max(min(EVENINGS, entries // 40), entries // LONGEST_EVENING, 1)
        last = timezone.now().replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(2)
        self.now = last - timedelta(weeks=evenings)
        self.gather()
        for evening in range(1, evenings + 1):
            self.now = last - timedelta(weeks=evenings - evening)
            self.told = next(iter(self.story.evenings[evening - 1 :]), None)
            self.unsaid = dict(self.told.rolls) if self.told else {}
            # One write for a whole evening keeps a long demo quick.
            with self.write():
                self.evening(until=entries * evening // evenings - 2)
                self.wind_up(evening, is_last=evening == evenings)
            if evening <= EVENINGS or evening == evenings:
                self.now += timedelta(hours=14)
                with self.write():
                    downtime.spend(self, evening, is_last=evening == evenings)
            if progress:
                progress(self.current.campaign.last_entry)

    @contextmanager
    def write(self) -> Iterator[None]:
        with (
            unfinished.step(self.gm.campaign),
            begin_write(self.gm, self.dice, self.now) as self.current,
        ):
            yield

    def by(self, character: Character | None = None) -> Write:
        """The write as a character's player or the GM has it, a moment later."""
        self.now += timedelta(seconds=self.random.randint(5, self.pace))
        seat = self.seats[character.pk] if character else self.current.seat
        seat.campaign = self.current.campaign
        return replace(self.current, seat=seat, now=self.now)

    def gather(self) -> None:
        self.pace = 60
        with self.write():
            set_lines(self.current, self.listed)
            self.players = [
                seating.add(self.current, name) for name in PLAYERS[: len(self.story.party)]
            ]
            self.party = {
                self.copy(member, seat).pk: list(member.skills)
                for member, seat in zip(self.story.party, self.players, strict=True)
            }
            self.seats = dict(zip(self.party, self.players, strict=True))
            self.equip()

    def copy(self, member: Member, seat: Seat) -> Character:
        skills = {skill: self.rules.parse(label) for skill, label in member.skills.items()}
        mark = _mark_for(member.details.get("level", 1)) if self.rules.has_levels else None
        return creation.copy_from_paper(
            self.by(), member.name, skills, seat=seat, xp_mark=mark, **member.details
        )

    def someone(self) -> Character:
        return self.current.campaign.characters.get(pk=self.random.choice(list(self.party)))

    def evening(self, until: int) -> None:
        campaign = self.current.campaign
        self.pace = max(6, min(600, 7 * 3600 // max(until - campaign.last_entry, 1)))
        scenes: dict[Callable[[Character], None], int] = {
            self.roll: 88,
            self.attack: 7,
            self.save: 3,
            self.use_up: 4,
            self.behind_the_screen: 1,
            self.pay_dues: 1,
            self.wound: 6,
            self.slip: 2,
            self.secret: 2,
            self.everyone_rolls: 1,
        }
        self.roll(self.someone())
        while campaign.last_entry < until:
            self.random.choices(list(scenes), list(scenes.values()))[0](self.someone())

    def everyone(self) -> list[Character]:
        return list(self.current.campaign.characters.filter(pk__in=self.party).order_by("pk"))

    def wind_up(self, evening: int, *, is_last: bool) -> None:
        if not is_last:
            rolls.reveal_all(self.by(), up_to=self.current.campaign.last_entry)
        xp, coin = (self.random.randrange(low, 4 * low, 20) for low in (600, 60))
        why = self.told.treasure if self.told else ""
        xp = xp if self.rules.has_levels else 0
        party.reward(self.by(), self.everyone(), xp=xp, coin=coin, split=True, why=why)
        for character in self.everyone():
            if character.xp >= _mark_for(character.level) and 0 < character.level < TOP_LEVEL:
                level, hp = character.level + 1, self.random.randint(1, 6)
                levels.set_level(self.by(character), character, level, hp, _mark_for(level))
                if character.waiting and not is_last:
                    self.spend(character)
        if self.told:
            session = self.current.campaign.game_sessions.latest("number")
            history.set_title(self.by(), session, self.told.title)
            history.set_write_up(self.by(self.someone()), session, self.told.write_up)
            notes.add_note(self.by(self.someone()), session, self.told.note)
        if self.rules.growth:
            self.grow(leaving=self.everyone()[:1] if is_last else [])
        if evening == 3:
            house_rules.set_rules(self.by(), **self.story.later_rules)
        if evening == 4 and self.rules.has_levels:
            choices = Choices("Ride", novice=["Search"], unable=["Swim"])
            self.hireling = creation.create(
                self.by(), "Dob the Porter", choices, class_name="Hireling", hp=3, hp_max=3
            )
        if evening == 9:
            editing.set_status(self.by(), self.hireling, Status.DEAD, **DOBS_END)

    def grow(self, leaving: list[Character]) -> None:
        growth.open_growth(self.by())
        for character in ready(self.current.campaign):
            if character not in leaving:
                growth.grow(self.by(character), character)

    def spend(self, character: Character) -> None:
        if character.thief and character.level % 2:
            levels.roll_all(self.by(character), character)
        else:
            weakest = min(sheet_rows(character), key=lambda row: row.value)
            levels.place(self.by(character), character, {weakest.name: 2 + character.thief})

    def skill_for(self, character: Character) -> str:
        favourites = self.party[character.pk][:3]
        return self.random.choice(favourites * 6 + [line.name for line in self.listed[:-1]])

    def note_for(self, skill: str) -> str:
        usual = NOTES.get(skill, [""])
        note = self.random.choice(usual) if self.random.random() < 0.1 else ""
        return self.unsaid.pop(skill, "") if self.told else note

    def roll(self, character: Character) -> None:
        skill, options = self.skill_for(character), self.rules.options
        rolls.roll(
            self.by(character),
            character,
            skill,
            modifier=self.random.choice([0] * 8 + [1, -1, 2, -2]) * options.step,
            terms=Terms(self.random.choice([0] * 8 + [1, -1]) if options.most_edge else 0),
            note=self.note_for(skill),
        )
        if character.thief and self.random.random() < 0.06 and offer(self.by().seat, character):
            rolls.buy_roll(self.by(character), character)

    def secret(self, character: Character) -> None:
        rolls.roll(self.by(), character, "Search", sealed=True)

    def everyone_rolls(self, character: Character) -> None:
        calls.call(self.by(), self.everyone(), "Stealth", ask=False)

    def wound(self, character: Character) -> None:
        hurt = character.hp - self.random.randint(1, 4)
        hp = hurt if hurt > 0 else character.hp_max
        editing.set_counters(self.by(character), character, {Counter.HP: hp})

    def slip(self, character: Character) -> None:
        entry, _ = rolls.roll(self.by(character), character, self.skill_for(character))
        undo.undo(self.by(character), entry, "wrong skill")

    def equip(self) -> None:
        own = self.story.fields
        added = add_missing(self.by(), own) if own else add_old_school(self.by())
        fields = [field for field in added if field.kind != "text"]
        for member, character in zip(self.story.party, self.everyone(), strict=True):
            set_values(self.by(character), character, dict(zip(fields, member.stats, strict=True)))
        gear.retype(self.by(), PARTY, self.story.party_gear)
        gear.retype(self.by(), GM, self.story.gm_lines)
        gear.pay(self.by(), None, PARTY, 40, why="what was left of the advance")

    def attack(self, character: Character) -> None:
        self.roll_line(character, Pack(character).rows())

    def behind_the_screen(self, character: Character) -> None:
        self.roll_line(None, Pack.of(self.current.campaign, GM).rows())

    def roll_line(self, character: Character | None, rows: list[PackRow]) -> None:
        line = self.random.choice([row.line for row in rows if row.line.dice])
        for dice in line.dice:
            roll = replace(notation.read(dice), label=line.label)
            roll_dice(self.by(character), character, roll, sealed=not character)

    def save(self, character: Character) -> None:
        stat = self.random.choice([stat for stat in stats_of(character) if stat.roll])
        roll_dice(self.by(character), character, replace(notation.read(stat.roll), label=stat.name))

    def use_up(self, character: Character) -> None:
        row = self.random.choice(
            [row for row in Pack(character).rows() if row.line.count is not None]
        )
        by = -1 if row.line.count else row.line.ceiling or RESTOCK
        gear.count(self.by(character), character, row.name, by)

    def pay_dues(self, character: Character) -> None:
        if character.coin >= DUES:
            gear.pay(self.by(character), character, PARTY, DUES, why="fodder")
