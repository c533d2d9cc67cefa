"""Puts an entry's facts into words, for the page, the recap and the CSV alike."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from rules.words import counted, listed, signed
from sheets.models import Counter, Ending, Kind, Status

Facts = Mapping[str, Any]


class Piece(NamedTuple):
    """A few words. `style` names a class in the stylesheet."""

    text: str
    style: str = ""


Wording = Callable[[Facts], Iterator[Piece]]
UNREADABLE = [Piece("This entry cannot be read.", "quiet")]
FIELDS = {"class_name": "class", "scores": "ability scores", "thief": "Thief tick"} | {
    "chosen": "chosen skills",
    "teaches": "offer to teach",
    "seat": "player",
}


def words_for(kind: str, facts: Any, success: bool | None = None) -> list[Piece]:
    try:
        pieces = WORDINGS[kind]({**facts, "success": success})
        return [Piece(str(text), style) for text, style in pieces]
    except (LookupError, TypeError, ValueError, AttributeError):
        return UNREADABLE


def as_text(pieces: list[Piece]) -> str:
    shapes = {"face": "[{}]", "face lucky": "[{}]", "name": "{}:"}
    return " ".join(shapes.get(style, "{}").format(text) for text, style in pieces)


def name(facts: Facts) -> Piece:
    return Piece(facts["name"], "name")


def faces(throw: Facts) -> Iterator[Piece]:
    for face in throw["faces"]:
        yield Piece(face, "face lucky" if throw["lucky"] else "face")


def verdict(success: bool) -> Piece:
    return Piece("Success", "success") if success else Piece("Failure", "failure")


def changes(facts: Facts, *counters: Counter) -> list[Facts]:
    return [change for change in facts.get("changes", ()) if change["counter"] in counters]


def marks(change: Facts) -> Iterator[Piece]:
    """Letters are written and struck out. Tallies and pips, which have a count, are not."""
    verbs = ("lost", "earned") if change["marks"][0].isdigit() else ("struck out", "wrote")
    gained, graded = change["by"] > 0, "grade" in change
    style = "earned" if gained else "failure"
    yield Piece(f"{verbs[gained]} {change['marks']}{',' * graded}", style)
    if graded:
        yield Piece(
            f"now {change['grade']}" if gained else f"down to {change['grade']}",
            "grade" if gained else style,
        )


def all_marks(facts: Facts) -> Iterator[Piece]:
    for change in changes(facts, Counter.SKILL):
        yield from marks(change)


def before_and_after(facts: Facts) -> str:
    return ", ".join(
        f"{c['skill']} {c['before']} → {c['after']}" for c in changes(facts, Counter.SKILL)
    )


def amounts(facts: Facts) -> str:
    return ", ".join(
        f"{Counter(c['counter']).label} {signed(c['by'])}, now {signed(c['after']).lstrip('+')}"
        for c in changes(facts, Counter.HP, Counter.HP_MAX, Counter.XP, Counter.COIN)
    )


def roll(facts: Facts) -> Iterator[Piece]:
    first, *second = facts["throws"]
    yield name(facts)
    yield Piece(facts["skill"], "skill")
    yield from faces(first)
    if facts["modifier"]:
        yield Piece(signed(facts["modifier"]))
    if facts["success"]:
        yield verdict(True)
    for throw in second:
        yield Piece("then", "quiet")
        yield from faces(throw)
    if not facts["success"]:
        yield verdict(False)
    yield from all_marks(facts)


def sealed(facts: Facts) -> Iterator[Piece]:
    yield from (name(facts), Piece(facts["skill"], "skill"), Piece("rolled in secret"))


def call(facts: Facts) -> Iterator[Piece]:
    yield from (Piece("Everyone rolls"), Piece(facts["skill"], "skill"))
    yield Piece(f"({listed(facts['names'])})", "quiet")


def bought(facts: Facts) -> Iterator[Piece]:
    yield from (name(facts), Piece(facts["skill"], "skill"), Piece("bought a roll for 100 XP"))
    yield from faces(facts["throws"][0])
    yield from all_marks(facts) if changes(facts, Counter.SKILL) else [Piece("No letter", "quiet")]


def level(facts: Facts) -> Iterator[Piece]:
    (change,) = changes(facts, Counter.LEVEL)
    yield name(facts)
    yield Piece(f"{'reached' if change['by'] > 0 else 'dropped to'} level {change['after']}")
    if grown := before_and_after(facts):
        yield Piece(grown, "earned")


def spend(facts: Facts) -> Iterator[Piece]:
    grown = {change["skill"]: change for change in changes(facts, Counter.SKILL)}
    rolled = {throw["skill"]: throw for throw in facts.get("throws", ())}
    yield name(facts)
    yield Piece("rolled every skill for a level:" if rolled else "placed a level’s award:")
    for position, skill in enumerate(grown | rolled):  # the lucky ones first
        yield from [Piece("·", "quiet")] * bool(position)
        yield Piece(skill, "skill" if skill in grown else "quiet")
        yield from faces(rolled[skill]) if rolled else ()
        yield from marks(grown[skill]) if skill in grown else ()


def counter(facts: Facts) -> Iterator[Piece]:
    yield from (name(facts), Piece(amounts(facts)))


def gift(facts: Facts) -> Iterator[Piece]:
    shares: dict[str, list[str]] = {}
    for change in facts["changes"]:
        unit = "XP" if change["counter"] == Counter.XP else "coin"
        shares.setdefault(f"{change['by']:,} {unit}", []).append(change["name"])
    yield Piece("The party", "name")
    yield Piece("; ".join(f"{share} to {listed(names)}" for share, names in shares.items()))


def correction(facts: Facts) -> Iterator[Piece]:
    removed = [f"{skill} taken off" for skill in facts["removed"]]
    yield name(facts)
    said = ", ".join(filter(None, [before_and_after(facts), *removed]))
    yield Piece(f"corrected {said or 'the list of skills'}")
    if facts["why"]:
        yield Piece(f"({facts['why']})", "quiet")


def creation(facts: Facts) -> Iterator[Piece]:
    yield name(facts)
    yield Piece("joined the party, " + ("copied from paper" if facts["paper"] else "newly made"))


def edit(facts: Facts) -> Iterator[Piece]:
    said = [f"was {facts['was']} until now"] if "was" in facts else []
    if "player" in facts:
        said.append(f"handed to {facts['player']}" if facts["player"] else "has no player now")
    if fields := [FIELDS.get(f, f) for f in facts["fields"] if f not in ("name", "seat")]:
        said.append(f"{listed(fields)} changed")
    yield from (name(facts), Piece("; ".join(said)))


def status(facts: Facts) -> Iterator[Piece]:
    verbs = {Status.ACTIVE: "is back in play", Status.RETIRED: "retired", Status.DEAD: "died"}
    yield from (name(facts), Piece(verbs[facts["status"]]))


def ending(facts: Facts) -> Iterator[Piece]:
    if facts.get("ending"):
        yield Piece(f"The course ended: {Ending(facts['ending']).label}.", "quiet")


def course(facts: Facts) -> Iterator[Piece]:
    events = {
        "began": "began to study {skill} with {teacher}, for {length}",
        "quest": "finished the quest for {teacher}",
        "ended": "{skill} with {teacher}.",
        "reopened": "may study {skill} with {teacher} again",
        "unbarred": "may train {skill} again",
    }
    length = counted(facts.get("weeks", 0), "week")
    yield from (name(facts), Piece(events[facts["event"]].format(**facts, length=length)))
    yield from ending(facts)


def week(facts: Facts) -> Iterator[Piece]:
    teacher, *student = facts["throws"]
    yield from (name(facts), Piece(facts["skill"], "skill"))
    yield Piece(f"week {facts['week']}: {facts['teacher']}")
    yield from faces(teacher)
    for throw in student:
        yield Piece(f"then {facts['name']}")
        yield from faces(throw)
        yield from all_marks(facts) if changes(facts, Counter.SKILL) else [Piece("no change")]
    if not student:
        yield verdict(False)
    if facts["fee"] or facts["waived"]:
        yield Piece("(fee waived)" if facts["waived"] else f"({facts['fee']:,} coin)", "quiet")
    yield from ending(facts)


def rules(facts: Facts) -> Iterator[Piece]:
    yield Piece("House rules", "name")
    yield Piece("; ".join(f"{what}: {old} → {new}" for what, old, new in facts["settings"]))


def skills(facts: Facts) -> Iterator[Piece]:
    said = [f"{verb} {listed(facts[verb])}" for verb in ("added", "removed") if facts.get(verb)]
    said += [f"{verb} {facts[verb]} to {facts['skill']}" for verb in ["renamed"] if verb in facts]
    said += [f"{verb} {facts[verb]} into {facts['skill']}" for verb in ["merged"] if verb in facts]
    yield from (Piece("Skill list", "name"), Piece("; ".join(said)))


def session(facts: Facts) -> Iterator[Piece]:
    yield Piece(f"The game session {facts['event']}")


def undo(facts: Facts) -> Iterator[Piece]:
    yield Piece(facts.get("name", "The party"), "name")
    yield Piece(f"{Kind(facts['kind']).label} undone")
    if taken_back := ", ".join(filter(None, [before_and_after(facts), amounts(facts)])):
        yield Piece(taken_back)
    if facts["why"]:
        yield Piece(f"({facts['why']})", "quiet")


WORDINGS: dict[str, Wording] = {
    Kind.ROLL: roll,
    Kind.SEALED: sealed,
    Kind.REVEAL: roll,
    Kind.CALL: call,
    Kind.BOUGHT: bought,
    Kind.LEVEL: level,
    Kind.SPEND: spend,
    Kind.COUNTER: counter,
    Kind.GIFT: gift,
    Kind.CORRECTION: correction,
    Kind.CREATION: creation,
    Kind.EDIT: edit,
    Kind.STATUS: status,
    Kind.COURSE: course,
    Kind.WEEK: week,
    Kind.RULES: rules,
    Kind.SKILLS: skills,
    Kind.SESSION: session,
    Kind.UNDO: undo,
}
