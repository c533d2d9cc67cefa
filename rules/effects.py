"""What each house rule does, in figures worked out for this campaign's own dice."""

from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from rules.letters import Letters
from rules.odds import mean_to_next
from rules.pips import CIRCLES, PIP, Pips
from rules.training import Teacher, wager
from rules.words import percent

Rules = TypeVar("Rules", Letters, Pips)
SHOW_ODDS = "Off, players see no chance or average anywhere. You still see all of them."


def changed(rules: Rules, **settings: object) -> Rules:
    return replace(rules, house=replace(rules.house, **settings))  # type: ignore[arg-type]


def about(attempts: Fraction | None) -> str:
    return f"{float(attempts):,.0f}" if attempts else "endless"


def effects(rules: Letters | Pips) -> dict[str, str]:
    own = of_letters(rules) if isinstance(rules, Letters) else of_pips(rules)
    return own | {"show_odds": SHOW_ODDS}


def of_letters(rules: Letters) -> dict[str, str]:
    start = rules.untrained
    novice = rules.value_of("NOVICE")
    climb = f"a {rules.grade(start)} reaches {rules.grade(start + rules.marks_per_grade)} in about"
    without, with_it = (
        mean_to_next(changed(rules, max_on_attempt=on), start) for on in (False, True)
    )
    plain, bought = (mean_to_next(rules, start, buying=on) for on in (False, True))
    better = f"{percent(rules.chance(novice))} instead of {percent(rules.chance(start))}"
    return {
        "ladder": f"{len(rules.ladder)} ratings. This was fixed when the campaign was made.",
        "max_on_attempt": f"On, {climb} {about(with_it)} attempts instead of {about(without)}.",
        "buy_rolls": f"Paying after every success, {climb} {about(bought)} attempts "
        f"instead of {about(plain)}.",
        "thief_extra_skills": f"Each starts at {rules.grade(novice)} and succeeds {better}.",
        "ability_skills": "A score of 18 gives three letters or three ratings to skills tied to "
        f"it. A score of 3 makes three of them {rules.grade(0)}.",
    } | of_training(rules)


def of_training(rules: Letters) -> dict[str, str]:
    novice, master = rules.value_of("NOVICE"), Teacher(rules.value_of("MASTER"))
    course = f"four weeks with a {rules.grade(master.value)}"

    def odds(student: int, outcome: str, **settings: object) -> str:
        return percent(getattr(wager(changed(rules, **settings), student, master, 4), outcome))

    five, six = (odds(novice, "better", training_target=target) for target in (5, 6))
    ruin = odds(rules.untrained, "unable", training_can_demote=True, unable_bars_training=True)
    fails = percent(1 - rules.chance(master.rolls_at(rules)))
    return {
        "training_target": f"After {course}, a {rules.grade(novice)} is better off {five} of the "
        f"time with 5, and {six} with 6.",
        "training_can_demote": f"On, {course} cost a {rules.grade(novice)} with no letters that "
        f"rating {odds(novice, 'lost_rating', training_can_demote=True)} of the time.",
        "teacher_skill": f"On, a {rules.grade(master.value)} with no TEACHER rating gets a lesson "
        f"across {percent(rules.chance(rules.untrained))} of the time instead of "
        f"{percent(rules.chance(master.value))}.",
        "teacher_failure_closes": f"A {rules.grade(master.value)} fails in {fails} of weeks. "
        "On, only you can let them try that student again.",
        "unable_bars_training": f"If training can cost a rating, {course} drop a "
        f"{rules.grade(rules.untrained)} to {rules.grade(0)} {ruin} of the time.",
    }


def of_pips(rules: Pips) -> dict[str, str]:
    bases = ", ".join(
        f"{percent(changed(rules, base_pips=base).chance(0))} with {base}" for base in (1, 3, 6)
    )
    full = changed(rules, double_twelve=True).chance(PIP * CIRCLES)

    def by_level_five(scheme: str) -> int:
        each = changed(rules, scoundrel=scheme)
        awards = [each.award(level, thief=False, slots=3) for level in range(1, 6)]
        return sum(award.waiting + 3 * award.on_chosen for award in awards)

    extra, fixed, head_start = map(by_level_five, ("extra", "fixed", "head_start"))
    return {
        "base_pips": f"An untrained skill succeeds {bases}. A change moves every skill at once.",
        "double_twelve": f"On, twelve pips succeed {percent(full, 1)} of the time, not always.",
        "scoundrel": f"With three slots, by level 5: {extra}, {fixed} or {head_start} pips in all. "
        "This is fixed once a character has slots.",
    }
