"""What a token may see, in the API's terms."""

from django.db.models import Q
from django.forms import model_to_dict

from campaign import limits
from campaign.config import epoch
from rules.names import by_name
from sheets.api import schemas
from sheets.clock.queries import countdowns
from sheets.dice.events import DiceRolled
from sheets.fields.queries import stats_of
from sheets.growth.queries import ready
from sheets.log import lines
from sheets.log.events import AMOUNTS, Event, Undone
from sheets.models import Character, Counter, Entry, Stage, Token
from sheets.rolling.events import Rolled
from sheets.skills.queries import sheet_rows


def campaign(token: Token) -> schemas.Campaign:
    seat = token.seat
    known = Entry.visible_to(token.reader).order_by("-number")
    return schemas.Campaign(
        id=seat.campaign.pk,
        name=seat.campaign.name,
        system=seat.campaign.system,
        language=seat.campaign.language,
        playing=seat.campaign.is_playing(),
        last_entry=known.values_list("number", flat=True).first() or 0,
        day=seat.campaign.day,
        turn=seat.campaign.turn,
        timers=_timers(token, None),
        seat=schemas.Seat(name=seat.name, is_gm=seat.is_gm),
    )


def _timers(token: Token, character: int | None) -> list[schemas.Timer]:
    return [
        schemas.Timer(
            **model_to_dict(timer, ["name", "unit", "repeats"]), left=left, secret=timer.is_secret
        )
        for timer, _whose, left, *_ends in countdowns(token.reader)
        if left and timer.character_id == character
    ]


def _course(character: Character) -> schemas.Course | None:
    for course in character.courses.filter(stage=Stage.OPEN):
        return schemas.Course(
            skill=course.skill.name,
            teacher=course.teacher.name,
            weeks=course.weeks,
            weeks_done=course.weeks_done,
            weeks_due=course.weeks_due(character.campaign.day),
        )
    return None


def characters(token: Token) -> list[schemas.Character]:
    found = token.seat.campaign.characters.select_related("seat")
    return [_character(token, each) for each in by_name(found)]


def _character(token: Token, character: Character) -> schemas.Character:
    said = model_to_dict(character, schemas.Character.model_fields)
    if not token.seat.campaign.rules.has_levels:
        said.update(class_name=None, level=None, xp=None)
    return schemas.Character(
        **said,
        player=character.seat.name if character.seat else None,
        may_roll=token.may_roll and character.in_play and character.is_played_by(token.seat),
    )


def sheet(token: Token, character: Character) -> schemas.Sheet:
    reader, rules = token.reader, token.seat.campaign.rules
    return schemas.Sheet(
        **dict(_character(token, character)),
        background=character.background,
        scores=character.scores,
        fields=[
            schemas.Stat(name=stat.name, group=stat.group, value=stat.text or "")
            for stat in stats_of(character)
        ],
        skills=[
            schemas.Skill(
                name=row.name,
                rating=rules.label(row.value),
                dice=str(rules.dice(row.value)),
                chance=float(rules.chance(row.value)) if reader.sees_odds else None,
                ticked=row.ticked,
            )
            for row in sheet_rows(character)
        ],
        may_grow=bool(ready(character.campaign, Q(pk=character.pk))),
        timers=_timers(token, character.pk),
        course=_course(character),
        gear=character.gear,
        notes=character.notes,
        private_notes=character.private_notes if character.is_owned_by(reader) else None,
    )


def entries(token: Token, after: int) -> schemas.Entries:
    """`next_after` is the last entry shown, so that it does not give away a later secret one."""
    later = Entry.visible_to(token.reader).filter(number__gt=after).order_by("number")
    found = lines.read(token.reader, later, limits.API_PAGE + 1)
    shown = found[: limits.API_PAGE]
    return schemas.Entries(
        entries=[entry(line) for line in shown],
        next_after=shown[-1].number if shown else after,
        has_more=len(found) > len(shown),
        epoch=epoch.current(),
    )


def entry(line: lines.Line) -> schemas.Entry:
    event = line.event
    return schemas.Entry(
        number=line.number,
        kind=line.kind,
        at=line.at.replace(microsecond=0),
        day=event.day or None,
        by=event.who,
        character_id=line.character_id,
        character=event.name or None,
        skill=event.skill or None,
        text=line.text,
        roll=_roll(line.secret or event),
        skill_changes=[
            schemas.SkillChange(character=c.name, skill=c.skill, before=c.before, after=c.after)
            for c in event.skill_changes
            if c.by
        ],
        tick_changes=[
            schemas.TickChange(character=c.name, skill=c.skill, ticked=bool(c.after))
            for c in event.counter_changes(Counter.TICK)
        ],
        counter_changes=[
            schemas.CounterChange(
                character=c.name, counter=c.counter.value, before=c.before, after=c.after
            )
            for c in event.counter_changes(Counter.LEVEL, *AMOUNTS)
        ],
        milestone=line.is_milestone,
        practice=line.practice,
        sealed=bool(line.secret),
        undone=bool(line.undone),
        undoes=event.of if isinstance(event, Undone) else None,
        reveals=event.stands_for,
    )


def _roll(event: Event) -> schemas.Roll | None:
    if isinstance(event, Rolled):
        first, *later = event.throws
        return schemas.Roll(
            dice=first.dice,
            label="",
            faces=list(first.faces),
            dropped=list(event.set_aside),
            again=[face for throw in later for face in throw.faces],
            modifier=event.modifier,
            edge=event.edge,
            degree=event.degree,
            total=None,
            target=None,
            success=event.success,
            real=event.real,
        )
    if isinstance(event, DiceRolled):
        return schemas.Roll(
            dice=event.notation,
            label=event.purpose,
            faces=[face.shows for face in event.faces if face.kept],
            dropped=[face.shows for face in event.faces if not face.kept],
            again=[],
            modifier=event.modifier,
            total=event.total,
            target=event.aim.number if event.aim else None,
            success=event.succeeded,
            real=event.real,
        )
    return None
