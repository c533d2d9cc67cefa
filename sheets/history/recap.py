"""The recap of a game session. It is the same for the GM and the players, but for the odds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from campaign.models import Seat
from rules.words import counted, listed, percent
from sheets.log import lines
from sheets.log.lines import Line
from sheets.log.wording import UNREADABLE
from sheets.models import Ending, GameSession, Kind, Status

EARNING = (Kind.ROLL, Kind.REVEAL, Kind.BOUGHT, Kind.SPEND, Kind.LEVEL)
SHORTEST_BAD_RUN = 3

Key = tuple[int | None, str]  # a character and a skill


class Item(NamedTuple):
    text: str
    entry: int | None = None  # the number of the entry that it tells of
    odds: str = ""  # follows the text, for those who may see it


class Score(NamedTuple):
    name: str
    rolls: int
    successes: int
    expected: float


class Step(NamedTuple):
    """A change to one skill, as its entry recorded it."""

    line: Line
    name: str
    skill: str
    by: int
    marks: str
    before: str
    after: str
    value: int
    grade: str

    @property
    def key(self) -> Key:
        return self.line.character_id, self.skill


def steps_of(line: Line) -> list[Step]:
    try:
        return [
            Step(
                line,
                *(str(c["name"]), str(c["skill"]), int(c["by"]), str(c["marks"])),
                *(str(c["before"]), str(c["after"]), int(c["value"]), str(c.get("grade", ""))),
            )
            for c in line.facts.get("changes", ())
            if c["counter"] == "skill"
        ]
    except (LookupError, TypeError, ValueError):
        return []


@dataclass
class Recap:
    seat: Seat
    session: GameSession

    @cached_property
    def log(self) -> list[Line]:
        """Less what cannot be read, and less sealed rolls: a reveal is an entry of its own."""
        entries = self.session.entries().order_by("number")
        found = lines.read(self.seat, entries.exclude(kind=Kind.SEALED))
        return [line for line in found if line.pieces is not UNREADABLE]

    @cached_property
    def standing(self) -> list[Line]:
        return [line for line in self.log if not line.undone]

    @cached_property
    def rolls(self) -> dict[int | None, list[Line]]:
        """Each character's rolls that count."""
        by_character = defaultdict(list)
        for line in self.standing:
            if line.success is not None and not line.practice:
                by_character[line.character_id].append(line)
        return by_character

    @cached_property
    def settled(self) -> list[Line]:
        """What tells where skills were left: what stands, and what was undone on the spot."""
        undone_here = [line.fact("of") for line in self.of_kind(Kind.UNDO)]
        return [line for line in self.log if not line.undone or line.undo_number in undone_here]

    @cached_property
    def last_steps(self) -> dict[Key, Step]:
        return {step.key: step for line in self.settled for step in steps_of(line)}

    def of_kind(self, *kinds: Kind) -> list[Line]:
        return [line for line in self.standing if line.kind in kinds]

    def gains(self, *kinds: Kind) -> list[Step]:
        return [step for line in self.of_kind(*kinds) for step in steps_of(line) if step.by > 0]

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(str(line.fact("who")) for line in self.log if line.fact("who")))

    @cached_property
    def scores(self) -> list[Score]:
        return [
            Score(
                str(own[-1].fact("name")),
                len(own),
                sum(bool(line.success) for line in own),
                sum(line.chance for line in own),
            )
            for own in sorted(self.rolls.values(), key=len, reverse=True)
        ]

    @cached_property
    def news(self) -> dict[str, list[Item]]:
        """What changed, the biggest first. A heading with nothing under it is left out."""
        in_letters = self.seat.campaign.system == "letters"
        levels = {line.character_id: line for line in self.of_kind(Kind.LEVEL)}
        return with_items(
            {
                "New ratings" if in_letters else "New pips": self.new_grades(),
                "Letters" if in_letters else "Tallies": self.new_marks(),
                "Levels": map(headline, levels.values()),
                "Training": self.training(),
                "Deaths and farewells": map(headline, self.departures),
            }
        )

    @cached_property
    def colour(self) -> dict[str, list[Item]]:
        return with_items({"Moments": self.moments(), "Notes on the rolls": self.notes()})

    def new_grades(self) -> Iterator[Item]:
        """The highest that each skill reached, unless it was lost again."""
        rules = self.seat.campaign.rules
        verb = "is now" if rules.name == "letters" else "now has"
        reached = {step.key: step for step in self.gains(*EARNING, Kind.WEEK) if step.grade}
        for key, step in reached.items():
            if self.last_steps[key].value >= step.value - step.value % rules.marks_per_grade:
                yield Item(f"{step.name} {verb} {step.grade} at {step.skill}", step.line.number)

    def new_marks(self) -> Iterator[Item]:
        """A skill is left out if its new rating or pip says it all."""
        rules, by_skill = self.seat.campaign.rules, defaultdict(list)
        in_letters = rules.name == "letters"
        for step in self.gains(*EARNING if in_letters else (Kind.ROLL, Kind.REVEAL)):
            by_skill[step.key].append(step)
        for steps in sorted(by_skill.values(), key=lambda own: (own[-1].name, own[-1].skill)):
            last, count = steps[-1], sum(step.by for step in steps)
            if count > 1 or not last.grade:
                written = listed(step.marks for step in steps)
                did = f"wrote {written}" if in_letters else f"earned {counted(count, *rules.mark)}"
                left_at = self.last_steps[last.key].after
                yield Item(f"{last.name} {did} in {last.skill}: {left_at}", last.line.number)

    def training(self) -> Iterator[Item]:
        by_course = defaultdict(list)
        for line in self.of_kind(Kind.WEEK):
            by_course[line.course_id].append(line)
        for weeks in by_course.values():
            last, steps = weeks[-1].facts, [step for week in weeks for step in steps_of(week)]
            text = (
                f"{last['name']} studied {last['skill']} with {last['teacher']} "
                f"for {counted(len(weeks), 'week')}"
            )
            text += f", from {steps[0].before} to {steps[-1].after}" if steps else ""
            if last.get("ending") and last["ending"] != Ending.WEEKS_DONE:
                text += f". The course ended: {Ending(last['ending']).label}"
            yield Item(text, weeks[-1].number)

    @property
    def departures(self) -> list[Line]:
        latest = {line.character_id: line for line in self.of_kind(Kind.STATUS)}
        return [line for line in latest.values() if line.fact("status") != Status.ACTIVE]

    def moments(self) -> Iterator[Item]:
        successes = [line for own in self.rolls.values() for line in own if line.success]
        if long_shots := [line for line in successes if line.chance < 0.5]:
            best = min(long_shots, key=lambda line: (line.chance, line.number))
            odds = f" ({percent(best.chance)} chance)" * self.seat.sees_odds
            told = f"{best.fact('name')} at {best.fact('skill')}"
            yield Item(f"The least likely success: {told}", best.number, odds)
        runs = [
            list(run)
            for own in self.rolls.values()
            for success, run in groupby(own, key=lambda line: line.success)
            if not success
        ]
        if len(worst := max(runs, key=len, default=[])) >= SHORTEST_BAD_RUN:
            told = f"{worst[0].fact('name')} failed {len(worst)} times in a row"
            yield Item(f"The worst run: {told}", worst[0].number)
        yield from self.nearly_there()

    def nearly_there(self) -> Iterator[Item]:
        """Of the skills used in this game session, those that it left one mark short."""
        rules = self.seat.campaign.rules
        values: dict[Key, int] = {}
        used: dict[Key, str] = {step.key: step.name for step in self.gains(*EARNING, Kind.WEEK)}
        for line in self.settled:
            if line.kind == Kind.ROLL and isinstance(value := line.fact("value"), int):
                values[key := (line.character_id, str(line.fact("skill")))] = value
                if not (line.undone or line.practice):
                    used[key] = str(line.fact("name"))
            values |= {step.key: step.value for step in steps_of(line)}
        gone = {line.character_id for line in self.departures}
        for (character, skill), name in used.items():
            value = values[character, skill]
            short = 0 <= value < rules.top and (value + 1) % rules.marks_per_grade == 0
            if short and character not in gone:
                yield Item(
                    f"{name} is one {rules.mark[0]} short of {rules.grade(value + 1)} at {skill}"
                )

    def notes(self) -> Iterator[Item]:
        for line in self.standing:
            about = ", ".join(str(line.fact(key)) for key in ("name", "skill") if line.fact(key))
            result = {True: ", success", False: ", failure", None: ""}[line.success]
            for note in line.notes:
                yield Item(f"“{note.text}” ({about or note.who}{result})", line.number)

    def markdown(self, remarks: list[str]) -> str:
        """Bold and bullets only, since chat apps draw neither headings nor tables."""
        campaign = self.seat.campaign
        odds = campaign.rules.house.show_odds  # whoever copies it, the players will read it
        began = self.session.began.astimezone(campaign.zone)
        scores = [
            f"{score.name}: {counted(score.successes, 'success', 'successes')} in "
            f"{counted(score.rolls, 'roll')}" + f" ({score.expected:.1f} expected)" * odds
            for score in self.scores
        ]
        sections = texts(self.news) | {"The dice": scores}
        sections |= texts(self.colour, odds=odds) | {"Notes": remarks}
        company = f", with {listed(self.players)}" if self.players else ""
        blocks = [
            f"**{plain(f'{campaign}, {self.session}')}**\n"
            f"{began:%A} {began.day} {began:%B %Y}{plain(company)}",
            *(
                "\n".join([f"**{title}**", *(f"- {plain(text)}" for text in items)])
                for title, items in sections.items()
                if items
            ),
        ]
        return "\n\n".join(blocks) + "\n"


def headline(line: Line) -> Item:
    return Item(" ".join(piece.text for piece in line.pieces[:2]), line.number)


def with_items(sections: dict[str, Iterator[Item]]) -> dict[str, list[Item]]:
    return {title: items for title, found in sections.items() if (items := list(found))}


def texts(sections: dict[str, list[Item]], *, odds: bool = True) -> dict[str, list[str]]:
    return {title: [i.text + i.odds * odds for i in items] for title, items in sections.items()}


def plain(text: str) -> str:
    """People's words, on one line, with nothing left that Markdown would act on."""
    return re.sub(r"([\\`*_~|\[\]<>#])", r"\\\1", " ".join(text.split()))
