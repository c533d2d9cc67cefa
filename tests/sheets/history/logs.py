"""Short ways to write a small log and read it back.

A ROOKIE rolls a d6 and succeeds on 5 or 6, one time in three. A second 6 writes a letter.
"""

from datetime import UTC, datetime, timedelta

from campaign.models import Campaign
from sheets.characters.actions import editing
from sheets.models import Counter
from sheets.rolling.actions import rolls
from sheets.training.actions import courses, mentors, weeks
from sheets.training.terms import with_mentor
from tests.table import fresh

LETTER, SUCCESS, FAILURE = (6, 6), (5, 1), (2,)
EVENING = datetime(2031, 3, 7, 19, tzinfo=UTC)


def later(**span):
    return EVENING + timedelta(**span)


def in_zone(table, zone):
    Campaign.objects.filter(pk=table.campaign.pk).update(time_zone=zone)


def game_sessions(table):
    return list(table.campaign.game_sessions.order_by("number"))


def skill(table, name):
    return table.campaign.skills.get(name=name)


def wound(table, hp, **kwargs):
    return table.act(editing.set_counters, table.wren, {Counter.HP: hp}, **kwargs)


def correct(table, name, label, why=""):
    value = label and fresh(table.campaign).rules.parse(label)
    return table.act(editing.correct, table.wren, {name: value}, why)


def reveal(table, entry, **kwargs):
    return table.act(rolls.reveal, entry, **kwargs)


def study(table, *dice, now=None):
    """One week of Climb with Ash, a MASTER."""
    mentor = table.act(mentors.write_down, None, {"Climb": 30}, name="Ash", shown=True)
    with table.write(now=now) as write:
        course = with_mentor(fresh(table.wren), mentor.skills.get())
        courses.start(write, course, weeks=1, fee=0, quest="")
    return table.act(weeks.roll_week, course, dice=dice, now=now)


def shown(table, seat=None, **filters):
    """The numbers of the entries on a page of the log."""
    page = table.get(seat or table.owner, "history", **filters)
    return [line.number for line in page.context["lines"]]


def numbers(*entries):
    return sorted((entry.number for entry in entries), reverse=True)


def as_text(table, seat=None):
    return table.get(seat or table.owner, "recap", game_sessions(table)[0], text="").text
