"""A West Marches campaign, which has many characters, and what is asked of it."""

from itertools import product

from django.db.models import F
from django.urls import reverse

from bench import measures, tables
from bench.clients import Request
from campaign.guards import fingerprint
from campaign.models import Campaign, Seat
from campaign.writing.writes import begin_write
from rules.clock import WEEK, Unit
from rules.shares import Claim
from sheets.clock.passing import Passing
from sheets.models import Course, SheetSkill, Stage
from sheets.party.actions import work_out
from sheets.training.actions import courses, mentors
from sheets.training.terms import with_mentor

SKILLS = [*tables.SKILLS, *(f"Lore {letter}" for letter in "ABCDEFGHIJKLMNO")]
MASTER = 30
FLAT = ["roll", "training week", "sheet"]  # these touch one character


def found(characters: int, teachers: int) -> tables.Table:
    """Everyone has every skill, each mentor teaches three, and every sixth character studies."""
    table = tables.seat_table(characters, SKILLS, trained=len(SKILLS))
    with begin_write(table.gm) as write:
        for n in range(teachers):
            taught = {SKILLS[(3 * n + i) % len(SKILLS)]: MASTER for i in range(3)}
            mentors.write_down(write, None, taught, name=f"Mentor {n}", shown=True)
        first = write.campaign.mentors.earliest("pk").skills.get(skill__name=SKILLS[1])
        students = table.party[::6]
        SheetSkill.objects.filter(character__in=students, skill=first.skill).update(value=8)
        for student in students:
            courses.start(write, with_mentor(student, first), weeks=4, fee=0, quest="")
        tables.play_evening(table, write)
    return table


def requests_for(table: tables.Table) -> dict[str, tuple[str, Request]]:
    campaign, character = table.campaign, table.party[0]
    player, gm = table.cookie(character.seat), table.cookie(table.gm)
    course = character.courses.get()
    roll = (player, measures.roll(character))

    def url(route: str, *more: int) -> str:
        return reverse(route, args=[campaign.pk, *more])

    def start_again() -> None:
        Course.objects.filter(pk=course.pk).update(
            stage=Stage.OPEN, ending="", closed=False, weeks_done=0, version=0, began=None
        )
        character.sheet_skills.filter(skill=course.skill).update(value=8, barred=False)

    everyone = [str(each.pk) for each in table.party]
    week = Request(url("roll-week", course.pk), {"shown": fingerprint(0)}, reset=start_again)
    portions = work_out([Claim()] * len(everyone), xp=1, coin=0, split=False)
    shown = fingerprint([[each.pk for each in table.party], portions])
    reward = Request(
        url("reward"), {"characters": everyone, "xp": "1", "share": "each", "shown": shown}
    )
    call = Request(
        url("everyone-rolls"),
        {"characters": everyone, "skill": SKILLS[0], "how": "open", "modifier": "0"},
    )
    found = {"roll": roll, "training week": (player, week)}
    found["a week passes"] = (gm, _week_passing(table))
    found |= {"reward for all": (gm, reward), "everyone rolls": (gm, call)}
    found["sheet"] = (player, Request(character.get_absolute_url(), after=roll))
    for route, (who, cookie) in product(["party", "training"], [("player", player), ("GM", gm)]):
        found[f"{route}, {who}"] = (cookie, Request(url(route), after=roll))
    for route in "history", "charts", "people", "skills", "print-party", "download-party":
        found[route] = (gm, Request(url(route), after=roll))
    return found


def _week_passing(table: tables.Table) -> Request:
    """Everybody heals and pays."""
    campaign = Campaign.objects.filter(pk=table.campaign.pk)

    def start_again() -> None:
        campaign.update(day=1, healing=1, upkeep=1, revision=F("revision") + 1)
        table.campaign.characters.update(hp=1, coin=100)
        table.campaign.courses.update(began=None)

    start_again()
    passing = Passing(Seat.objects.get(pk=table.gm.pk), WEEK, Unit.DAYS, healing=1, upkeep=1)
    guards = {"shown": fingerprint(passing.before), "outcome": fingerprint(passing.outcome)}
    url = reverse("pass-time", args=[table.campaign.pk])
    return Request(url, {"amount": str(WEEK), **guards}, reset=start_again)
