"""A character's sheet."""

from functools import cached_property

from django.http import HttpResponse
from django.shortcuts import redirect

from campaign.models import Seat
from campaign.pages import TableRequest, page
from campaign.redrawing.catching_up import live_page
from campaign.redrawing.regions import Context, Region, cached
from campaign.web.decorators import READ, at_table
from campaign.writing import stamps
from rules.clock import Time
from sheets import access
from sheets.characters.ticker import about_others
from sheets.clock import queries as clock
from sheets.dice import queries as dice
from sheets.dice.forms import HOW
from sheets.fields import queries as fields
from sheets.gear import queries as gear
from sheets.models import Character, Status, TextKind
from sheets.models.characters import played_by
from sheets.parts import Part
from sheets.rolling import queries as rolling
from sheets.screens.alerts import alerts_for
from sheets.screens.frame import book_offer, on_every_page
from sheets.skills.queries import SkillRow, arranged, sheet_rows
from sheets.training.queries import taught

MOST_AT_A_GLANCE = 20  # skills. A longer list has a box that finds one


@at_table(READ)
def my_sheet(request: TableRequest) -> HttpResponse:
    """The sheet that this seat last used, or the way to a first one."""
    playing = request.campaign.characters.filter(status=Status.ACTIVE).order_by("pk")
    mine = playing.filter(played_by(request.seat))
    used = request.seat.entries.filter(character__in=mine).order_by("-number").first()
    if character := used.character if used else mine.first():
        return redirect(character)
    gone = request.seat.characters.order_by("pk")
    return page(
        request, "characters/no_sheet.html", playing=playing.select_related("seat"), gone=gone
    )


@at_table(READ)
def sheet(request: TableRequest, character_id: int) -> HttpResponse:
    asked = request.GET.get("roll", "")[:9]
    up_to = int(asked) if asked.isdecimal() else request.campaign.last_entry
    shown = Sheet(request.seat, character_id, up_to)
    regions = on_every_page(request) | shown.regions()
    return live_page(request, "characters/sheet.html", regions, shown.frame)


class Sheet:
    """Nothing is read until a region needs it. `up_to` is the last entry that the tray may show."""

    def __init__(self, seat: Seat, pk: int, up_to: int) -> None:
        self.seat, self.pk, self.up_to = seat, pk, up_to

    def regions(self) -> dict[str, Region]:
        seat, pk = self.seat, self.pk
        own_gear, folder = Part.GEAR.of(pk), "characters/sheet"
        in_tray = [Part.LOG.of(pk), Part.DEEDS.of(seat.pk), Part.SESSION]
        of_others = stamps.all_but(seat.campaign, Part.LOG.of(pk))
        return {
            "offer": book_offer(seat),
            "head": Region(seat, f"{folder}/head.html", [Part.HP.of(pk)], self.head, pk),
            "time": Region(seat, f"{folder}/time.html", [Part.CLOCK], self.time, pk),
            "skills": Region(seat, f"{folder}/skills.html", [Part.SKILLS.of(pk)], self.skills, pk),
            "stats": Region(seat, f"{folder}/stats.html", [], self.stats, pk),
            "gear": Region(seat, f"{folder}/gear.html", [own_gear], self.gear, pk),
            "notes": Region(seat, f"{folder}/notes.html", [], self.notes, pk),
            "others": Region(
                seat, "moments/others.html", of_others, self.others, pk, is_public=True
            ),
            "tray": Region(seat, "rolling/tray.html", in_tray, self.tray, is_cached=False),
            "controls": Region(seat, f"{folder}/controls.html", [Part.DICE.of(pk)], self.dice, pk),
        }

    @cached_property
    def character(self) -> Character:
        return access.character(self.seat, self.pk)

    @cached_property
    def rows(self) -> list[SkillRow]:
        name, parts = f"skills of {self.pk}", [Part.SKILLS.of(self.pk)]
        return cached(self.seat.campaign, name, parts, lambda: sheet_rows(self.character))

    @cached_property
    def fields(self) -> Context:
        name = f"fields of {self.pk}"
        return cached(self.seat.campaign, name, [], lambda: fields.on_sheet(self.character))

    def frame(self) -> Context:
        return rolling.rights(self.seat, self.character)

    def head(self) -> Context:
        return self.frame() | self.fields | {"own": alerts_for(self.seat).characters}

    def time(self) -> Context:
        """The soonest to end come first, as a phone has room for about two."""
        timers = clock.shown(self.seat, self.pk, None)
        return self.frame() | {
            "timers": sorted(timers, key=lambda t: Time().later(t.left, t.timer.span.unit))
        }

    def skills(self) -> Context:
        teachers = taught(self.character) if self.seat.campaign.rules.training else ()
        lists = arranged(self.rows, self.seat.campaign.rules)
        shown = {
            "rows": self.rows,
            "taught": teachers,
            "is_long": len(self.rows) > MOST_AT_A_GLANCE,
        }
        return self.frame() | lists | shown

    def stats(self) -> Context:
        return self.frame() | self.fields

    def gear(self) -> Context:
        return self.frame() | gear.on_sheet(self.seat, self.character)

    def notes(self) -> Context:
        set_aside = self.character.former_texts.filter(kind=TextKind.SET_ASIDE).order_by("-pk")
        former_notes = set_aside.select_related("seat") if self.seat.is_gm else ()
        return self.frame() | {"former_notes": former_notes}

    def others(self) -> Context:
        return {"others": about_others(self.seat.campaign, self.pk)}

    def tray(self) -> Context:
        result, change = rolling.latest(self.seat, self.character, self.up_to)
        skill = result and result.skill_id
        rolled = skill and next((row for row in self.rows if row.pk == skill), None)
        attack = rolling.attack_before(result)
        shown = {"result": result, "attack": attack, "change": change, "rolled": rolled}
        return rolling.in_tray(self.seat, self.character) | shown

    def dice(self) -> Context:
        rights = self.frame()
        panel = dice.panel(self.seat, self.character) if rights["may_roll"] else {}
        return rights | panel | {"ways": HOW}
