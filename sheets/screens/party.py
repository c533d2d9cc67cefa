"""The party page, which for a GM is their screen."""

from functools import cached_property

from django.http import HttpResponse

from campaign.models import Seat
from campaign.pages import TableRequest
from campaign.redrawing.catching_up import live_page
from campaign.redrawing.regions import Context, Region
from campaign.seats.queries import knocks_for
from campaign.web.decorators import READ, at_table
from sheets.clock import queries as clock
from sheets.dice import queries as dice
from sheets.gear import queries as gear
from sheets.growth.queries import ready
from sheets.parts import Part
from sheets.party import asking, queries, roster
from sheets.party.tonight.queries import attendance
from sheets.screens.frame import book_offer, clock_control, on_every_page
from sheets.training.queries import for_the_gm


@at_table(READ)
def party(request: TableRequest) -> HttpResponse:
    screen = Screen(request.seat)
    regions = on_every_page(request) | screen.regions()
    return live_page(request, "party/page.html", regions, screen.frame)


@at_table(READ)
def skills(request: TableRequest) -> HttpResponse:
    screen = Screen(request.seat)
    grid = Region(request.seat, "party/skills.html", [Part.SKILLS, *screen.joining], screen.roster)
    regions = on_every_page(request) | {"skills": grid, "latest": screen.regions()["latest"]}
    return live_page(request, "party/grid_page.html", regions)


class Screen:
    """Nothing is read until a region needs it."""

    def __init__(self, seat: Seat) -> None:
        self.seat, self.party = seat, roster.Party(seat)
        self.attendance = attendance(seat.campaign)
        self.joining = [] if self.attendance.is_settled else [Part.LOG]  # a roll may add somebody

    def regions(self) -> dict[str, Region]:
        seat, joining = self.seat, self.joining
        tonight = "party/tonight.html" if self.attendance.in_play else "party/nobody.html"
        ending = [Part.SESSION] if seat.is_gm and seat.campaign.rules.growth else []  # in its menu
        everybodys = {
            "offer": book_offer(seat),
            "lately": Region(seat, "party/lately.html", [Part.LOG], self.lately, is_cached=False),
            "latest": Region(seat, "party/latest.html", [Part.LOG], self.lately, is_cached=False),
            "tonight": Region(
                seat, tonight, [Part.HP, Part.CLOCK, *ending, *joining], self.tonight
            ),
            "gear": Region(seat, "party/gear.html", [Part.GEAR.of(None)], self.gear),
        }
        if not seat.is_gm:
            return everybodys
        return everybodys | {
            "waiting": Region(seat, "party/waiting.html", [Part.GROWTH, *joining], self.waiting),
            "ask": Region(seat, "party/ask.html", [Part.SKILLS, *joining], self.ask),
            "withdraws": Region(
                seat, "party/withdraws.html", [Part.CALLS], self.lately, is_cached=False
            ),
            "dice": Region(seat, "party/dice.html", [Part.DICE.of(None), Part.CLOCK], self.dice),
            "clock": clock_control(seat),
        }

    @cached_property
    def log(self) -> queries.Lately:
        return queries.lately(self.seat)

    def frame(self) -> Context:
        return {"in_play": self.attendance.in_play}

    def lately(self) -> Context:
        return self.log._asdict()

    def roster(self) -> Context:
        return {"party": self.party}

    def tonight(self) -> Context:
        return self.roster() | {"timers": clock.shown(self.seat, None)}

    def gear(self) -> Context:
        return gear.on_party_page(self.seat)

    def ask(self) -> Context:
        return self.roster() | asking.choices(self.seat, self.party)

    def waiting(self) -> Context:
        sealed, older_sealed = queries.sealed(self.seat)
        return self.roster() | {
            "growing": ready(self.seat.campaign),
            "knocks": knocks_for(self.seat),
            "training": for_the_gm(self.seat),
            "sealed": sealed,
            "older_sealed": older_sealed,
        }

    def dice(self) -> Context:
        timers = {"timers": clock.shown(self.seat, None, secret=True)}
        return self.gear() | dice.panel(self.seat, None) | timers
