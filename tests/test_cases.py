"""Plays the worked examples in tests/cases/, whose README gives their format."""

import tomllib
from pathlib import Path

import pytest

from rules import notation
from rules.clock import Unit
from rules.creation import Choices
from rules.ladder import LADDERS
from rules.refusal import Refusal
from rules.terms import Terms
from sheets.characters.actions import creation
from sheets.clock.actions import moves
from sheets.dice.actions import roll_dice
from sheets.dice.events import DiceRolled
from sheets.growth import actions as growth
from sheets.growth.queries import with_the_chance
from sheets.history import actions as sessions
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from sheets.log.actions import undo
from sheets.log.lines import line_of
from sheets.models import Character
from sheets.rolling.actions import rolls
from sheets.skills import names
from sheets.training.actions import courses, mentors, weeks
from sheets.training.terms import with_mentor
from tests.table import Table, everything, fresh

GM_ONLY = {"undo", "reveal", "begin_course", "pass_days", "open_growth"}
CHECKS = {"success", "total", "degree", "skills", "xp", "waiting", "course", "due", "refused"}


def pytest_generate_tests(metafunc):
    if "case" in metafunc.fixturenames:
        folder = Path(metafunc.config.getoption("cases") or Path(__file__).parent / "cases")
        files = {path: tomllib.loads(path.read_text("utf-8-sig")) for path in folder.glob("*.toml")}
        assert files, f"There is no .toml file in {folder}"
        cases = []
        for path, content in sorted(files.items()):
            assert set(content) == {"case"}, f"{path} should hold [[case]] tables and no more"
            cases += [pytest.param(c, id=f"{path.stem}: {c.get('name')}") for c in content["case"]]
        metafunc.parametrize("case", cases)


class Game:
    """Each `do` is a method, so a key that it does not know is a TypeError."""

    def __init__(self, name, system, steps, rules=None, character=None, skills=None):
        self.table = Table(system, listed=(), wren=False, **self.stored_rules(**rules or {}))
        self.details = self.checked_details(**character or {})
        self.steps, self.entries = steps, {}
        if steps[0]["do"] == "create":
            assert not skills, "create takes the place of skills"
        else:
            self.table.character("Wren", skills, **self.details)

    def stored_rules(self, words=(), **rules):
        ladder = LADDERS[rules.get("ladder", "standard")] if words else ()
        return rules | {
            "rungs": [[w, str(rung.dice)] for w, rung in zip(words, ladder, strict=True)]
        }

    def checked_details(self, level=1, xp=0, thief=False, slots=0, chosen=()):
        details = {"level": level, "xp": xp, "thief": thief, "slots": slots, "chosen": chosen}
        if not self.table.campaign.rules.has_levels:
            del details["level"]
        return details | {"seat": self.table.owner}

    @property
    def wren(self):
        return Character.objects.get(campaign=self.table.campaign)

    def play(self):
        self.table.act(sessions.start)
        for number, step in enumerate(self.steps, 1):
            self.number = number
            keys = {k: v for k, v in step.items() if k not in {"do", "dice", *CHECKS}}
            if step.get("refused"):
                before = everything()
                with pytest.raises(Refusal, match=r"\w") as refusal:
                    self.take(step, keys)
                # Running out of faces is no reason, or any illegal step would pass for refused.
                assert getattr(refusal.value, "question", None) is None or (
                    "no face" in str(refusal.value)
                ), f"step {number} was allowed"
                assert everything() == before
            else:
                self.entries[number] = self.take(step, keys)
            self.check(step)

    def take(self, step, keys):
        by = keys.pop("by", "gm") if step["do"] == "week" else "player"
        assert by in ("gm", "player")
        gms = by == "gm" or step["do"] in GM_ONLY or keys.keys() & {"sealed", "practice", "tied"}
        with self.table.write(None if gms else self.table.owner, step.get("dice", [])) as write:
            return getattr(self, f"do_{step['do']}")(write, **keys)

    def check(self, step):
        actual = {
            "success": self.success,
            "total": lambda: self.event().total,
            "skills": lambda: {name: self.shown(name) for name in step["skills"]},
            "xp": lambda: self.wren.xp,
            "degree": lambda: self.event().degree,
            "waiting": lambda: self.wren.waiting + with_the_chance(self.wren.campaign).count(),
            "course": self.course,
            "due": lambda: sum(
                c.weeks_due(self.wren.campaign.day) for c in self.wren.courses.all()
            ),
        }
        for key in actual.keys() & step.keys():
            assert actual[key]() == step[key], f"step {self.number}: {key}"

    def shown(self, name):
        rules = self.wren.campaign.rules
        sheet = {skill.casefold(): label for skill, label in self.table.sheet(self.wren).items()}
        return sheet.get(name.strip().casefold(), rules.label(rules.untrained))

    def event(self):
        line = line_of(fresh(self.table.gm), self.entries[self.number])
        return line.secret or line.event

    def success(self):
        if isinstance(event := self.event(), DiceRolled):
            return event.succeeded
        entry = fresh(self.entries[self.number])
        return entry.seal.outcome["success"] if hasattr(entry, "seal") else entry.success

    def course(self):
        course = self.wren.courses.order_by("stage", "pk").last()
        return course.ending or course.stage

    def do_roll(self, write, skill, modifier=0, practice=False, sealed=False, edge=0):
        options = {"modifier": modifier, "practice": practice, "sealed": sealed}
        return rolls.roll(write, self.wren, skill, terms=Terms(edge), **options)[0]

    def do_dice(self, write, roll, **options):
        return roll_dice(write, self.wren, notation.read(roll), **options)

    def do_create(self, write, scores=None, tied=None, **choices):
        assert self.number == 1, "create must be the first step"
        if tied:
            house_rules.set_rules(
                write, {names.skill_named(write, s): a for s, a in (tied or {}).items()}
            )
        picked = Choices(**{"background": ""} | choices)
        made = creation.create(write, "Wren", picked, scores=scores or {}, **self.details)
        return made.entries.get()

    def do_set_level(self, write, level):
        return levels.set_level(write, self.wren, level)

    def do_spend(self, write, on):
        return levels.place(write, self.wren, on)

    def do_roll_all(self, write):
        return (growth.grow if write.campaign.rules.growth else levels.roll_all)(write, self.wren)

    def do_tick(self, write, skill):
        return growth.set_ticks(write, self.wren, {skill: True})

    def do_untick(self, write, skill):
        return growth.set_ticks(write, self.wren, {skill: False})

    def do_open_growth(self, write):
        return growth.open_growth(write)

    def do_buy_roll(self, write):
        return rolls.buy_roll(write, self.wren)

    def do_begin_course(self, write, skill, mentor, rating, weeks, teacher=None):
        parse = write.campaign.rules.parse
        known = write.campaign.mentors.filter(name=mentor).first()
        details = {"name": mentor, "teaching": teacher and parse(teacher)}
        known = mentors.write_down(write, known, {skill: parse(rating)}, **details)
        taught = known.skills.get(skill=names.skill_named(write, skill))
        course = courses.ask(write, with_mentor(self.wren, taught), weeks)
        courses.approve(write, course)
        return course.entries.get()

    def do_week(self, write):
        course = self.wren.courses.order_by("stage", "pk").last()  # the open one, if there is one
        if not course:
            raise Refusal("There is no course.")
        return weeks.roll_week(write, course)

    def do_pass_days(self, write, days):
        return moves.pass_time(write, days, Unit.DAYS)

    def do_undo(self, write, of):
        return undo.undo(write, fresh(self.entries[of]))

    def do_reveal(self, write, of):
        return rolls.reveal(write, fresh(self.entries[of]))


def test_case(db, case):
    Game(**case).play()


@pytest.mark.parametrize(
    ("step", "failure"),
    [
        ({"dice": [2], "sucess": False}, TypeError),
        ({"dice": [2, 2]}, Refusal),
        ({"dice": [5]}, Refusal),
        ({"dice": [2], "success": True}, AssertionError),
        ({"dice": [5], "refused": True}, AssertionError),
    ],
)
def test_a_wrong_case_fails(db, step, failure):
    with pytest.raises(failure):
        Game("wrong", "letters", [{"do": "roll", "skill": "Climb", **step}]).play()
