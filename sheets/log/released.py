"""Reads the facts of format 1, which held some English. Stored entries are never rewritten.

The words here are those that were stored, so they stay as they are whatever the pages say now.
"""

import re
from collections.abc import Mapping
from typing import Any

Facts = Mapping[str, Any]

SWITCHES = {
    "A maximum on the attempt also writes a letter": "max_on_attempt",
    "A Thief may pay 100 XP for one more improvement roll": "buy_rolls",
    "Extra skills that a Thief starts with": "thief_extra_skills",
    "Ability scores shape starting skills": "ability_skills",
    "A student learns on": "training_target",
    "Training can cost a rating": "training_can_demote",
    "Teachers roll their TEACHER rating": "teacher_skill",
    "A teacher who fails cannot try again": "teacher_failure_closes",
    "Dropping to the lowest rating bars training": "unable_bars_training",
    "Every skill starts with": "base_pips",
    "Two 12s in a row always fail": "double_twelve",
    "A Scoundrel’s slot buys": "scoundrel",
    "Players see the odds": "show_odds",
}
CHOICES: dict[str, bool | str] = {
    "On": True,
    "Off": False,
    "A letter a point": "letters",
    "A rating a point": "ratings",
    "One more pip at every level": "extra",
    "A skill that grows with each level": "fixed",
    "A skill with a head start": "head_start",
}
TIED = " is tied to"


def upgraded(kind: str, facts: Facts) -> dict[str, Any]:
    """The same facts in today's format."""
    today = {**facts, "who": facts["who"], "changes": [*map(_change, facts.get("changes", ()))]}
    match kind:
        case "undo":
            today["of_kind"] = facts["kind"]
        case "correction":
            today |= _reason(facts["why"])
        case "rules":
            today |= _settings(facts["settings"])
    return today


def _change(change: Facts) -> Facts:
    if change["counter"] != "skill":
        return change
    marks, grade = change["marks"], change.get("grade")
    if not marks[0].isdigit():
        return {**change, "moved": {"letters": marks}, "rank": grade}
    counts = {unit: int(count) for count, unit in re.findall(r"(\d+) (pip|tall)", marks)}
    moved = {"pips": counts.get("pip", 0), "tallies": counts.get("tall", 0)}
    return {**change, "moved": moved, "rank": grade and int(grade.split()[0])}


def _reason(why: str) -> Facts:
    if why == "from a spreadsheet":
        return {"why": "", "from_spreadsheet": True}
    if merged := re.fullmatch("(.+) merged into (.+)", why):
        return {"why": "", "merged": merged.groups()}
    return {}


def _settings(settings: list[list[str]]) -> Facts:
    found: dict[str, list[Any]] = {"switches": [], "rungs": [], "ties": []}
    for what, *sides in settings:
        if what == "Rating":
            found["rungs"].append(sides)
        elif what.endswith(TIED):
            abilities = ("" if side == "nothing" else side for side in sides)
            found["ties"].append([what.removesuffix(TIED), *abilities])
        else:
            name = SWITCHES[what]
            found["switches"].append([name, *(_choice(name, side) for side in sides)])
    return found


def _choice(name: str, label: str) -> bool | int | str:
    if (name, label) == ("ability_skills", "Off"):
        return "off"
    return CHOICES[label] if label in CHOICES else int(label.split()[0])  # "5 or more", "3 pips"
