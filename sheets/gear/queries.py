from functools import cached_property

from campaign import limits
from campaign.models import Campaign, Seat
from rules.gear import Line
from rules.names import by_name
from sheets.gear.events import PackEvent
from sheets.gear.packs import Pack, PackRow
from sheets.gear.tallies import Tally
from sheets.log.events import event_of, kinds
from sheets.models import Character, Status

LONGEST_CHIP = 24


class Listing:
    """A pack as one seat is shown it."""

    most = limits.GEAR_LINES

    def __init__(self, pack: Pack, *, mine: bool, may_roll: bool) -> None:
        self.pack, self.mine, self.may_roll = pack, mine, may_roll
        self.rows = pack.rows()

    @cached_property
    def with_ids(self) -> list[tuple[str, PackRow, Tally]]:
        """An id outlasts a change of the count, so that a redraw keeps the row's buttons."""
        key, rows = self.pack.key, (row for row in self.rows if row not in self.chips)
        return [(f"line-{key}-{row.id}", row, Tally(row)) for row in rows]

    @cached_property
    def chips(self) -> list[PackRow]:
        """The GM's loose dice, such as “Reaction 2d6”, which need no row."""
        loose = (row for row in self.rows if self.pack.secret and not row.under)
        return [row for row in loose if _fits_a_chip(row.line)]

    @property
    def headings(self) -> list[str]:
        return [row.line.label for row in self.rows if row.line.is_heading]

    @cached_property
    def resting(self) -> list[PackRow]:
        """The headings that have something to refill."""
        found, heading = [], None
        for row in self.rows:
            if row.line.is_heading:
                heading = row
            elif heading and row.line.ceiling:
                found.append(heading)
                heading = None
        return found


def _fits_a_chip(line: Line) -> bool:
    says_no_more = line.shown == line.label and len(line.label) <= LONGEST_CHIP
    return says_no_more and len(line.dice) == 1 and line.count is None


def on_sheet(seat: Seat, character: Character) -> dict[str, Listing]:
    mine = character.is_played_by(seat)
    return {"gear": Listing(Pack(character), mine=mine, may_roll=mine and character.in_play)}


def on_party_page(seat: Seat) -> dict[str, Listing]:
    party = Pack.of_party(seat.campaign)
    # Here only a GM has dice of their own. A player rolls from a sheet.
    context = {"party_gear": Listing(party, mine=True, may_roll=seat.is_gm)}
    if seat.is_gm:
        context["gm_lines"] = Listing(Pack(party.owner, secret=True), mine=True, may_roll=True)
    return context


def packs(campaign: Campaign, *, in_play: bool) -> list[Pack]:
    """The party's, and then its characters'."""
    everyone = campaign.characters.all()
    characters = everyone.filter(status=Status.ACTIVE) if in_play else everyone
    return [Pack.of_party(campaign), *map(Pack, by_name(characters))]


def logged_purse(campaign: Campaign) -> int:
    """What the log says is in the party's purse. An undo gives back all of it, or is refused."""
    moving = kinds(lambda event: issubclass(event, PackEvent))
    entries = campaign.entries.standing().filter(kind__in=moving).having("party_coin")
    return sum(e.party_coin for e in map(event_of, entries) if isinstance(e, PackEvent))
