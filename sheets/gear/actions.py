"""Changing a pack, and moving gear and coin between packs. The GM's own lines are never logged."""

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaign.guards import fingerprint
from campaign.writing.writes import Write, action
from rules.gear import read_line
from rules.refusal import Refusal
from rules.words import coins, figure
from sheets.access import require_in_play
from sheets.gear import steps
from sheets.gear.access import usable
from sheets.gear.events import GearChanged, Given, Paid
from sheets.gear.packs import GM, Holder, Pack
from sheets.log.ledger import Ledger
from sheets.log.record import record
from sheets.models import Character, Counter, Entry


@action
def count(write: Write, holder: Holder, name: str, by: int) -> Entry | None:
    pack = usable(write.seat, holder)
    return _save(write, pack, steps.count(pack, pack.find_count(name), by))


@action
def refill(write: Write, holder: Holder, under: str) -> Entry | None:
    """A rest brings the counts under one heading up to their ceilings."""
    pack = usable(write.seat, holder)
    if not (heading := pack.find(under)) or not heading.line.is_heading:
        raise pack.lacks(under)
    rows = pack.below(heading)
    full = [steps.count(pack, row, row.line.ceiling) for row in rows if row.line.ceiling]
    return _save(write, pack, *full, is_rest=True)


@action
def add(write: Write, holder: Holder, text: str, price: int = 0, under: str = "") -> Entry | None:
    pack = usable(write.seat, holder)
    return _save(write, pack, steps.put(pack, text, under), price=price)


@action
def change(write: Write, holder: Holder, name: str, text: str, mark: str = "") -> Entry | None:
    pack = usable(write.seat, holder)
    if not (row := pack.find(name, mark)):
        raise pack.lacks(name)
    return None if text == row.line.text else _save(write, pack, steps.rewrite(pack, row, text))


@action
def remove(write: Write, holder: Holder, name: str, mark: str = "") -> Entry | None:
    """Given a mark, it removes the line only as it was seen."""
    pack = usable(write.seat, holder)
    row = pack.find(name, mark)
    if not row or mark not in ("", row.mark):
        raise pack.lacks(name)
    return _save(write, pack, steps.remove(pack, row))


@action
def retype(write: Write, holder: Holder, text: str) -> None:
    pack = usable(write.seat, holder)
    write.touch_only(pack.part)
    if text != pack.text:
        retyped = GearChanged(was=pack.text, ids=pack.ids, mark=fingerprint(text))
        pack.text = text
        pack.save()
        if not pack.secret:
            record(write, retyped, pack.character)


@action
def give(
    write: Write,
    holder: Holder,
    name: str,
    to: Holder,
    amount: int | None = None,
    mark: str = "",
    text: str = "",
) -> Entry:
    """Some of a line's count or, with no amount, the line as it was seen. `text` rewrites it."""
    giver, receiver = usable(write.seat, holder), Pack.of(write.campaign, to)
    _require_transfer(holder, to)
    row = giver.find(name, mark)
    if not row or row.line.is_heading or (amount is None and mark not in ("", row.mark)):
        raise giver.lacks(name)
    line = read_line(text) if text else row.line
    if line.is_heading:
        raise Refusal(_("A line that ends in a colon is a heading. Take it off to give the line."))
    if line.is_hit_points:  # a dog goes whole
        amount = None
    if amount is None:
        what, taken = line.text.strip(), steps.remove(giver, row)
    elif 0 < amount <= (has := line.count or 0):
        what = line.part(amount).strip()
        taken = steps.rewrite(giver, row, line.with_count(has - amount))
    else:
        short = _("{name} has only “{line}”. Give fewer.")
        raise Refusal(short.format(name=giver, line=line.text.strip()))
    put = steps.put(receiver, what, is_part=amount is not None)
    giver.save()
    receiver.save()
    ledger = Ledger(write)
    if isinstance(to, Character):
        ledger.point_to(to)
    given = Given(what=what, giver=_name(giver), receiver=_name(receiver), taken=taken, put=put)
    return ledger.log(given, giver.character or receiver.character)


@action
def pay(
    write: Write, holder: Holder | None, to: Holder | None, amount: int, why: str = ""
) -> Entry:
    """Coin from nobody was found, and coin to nobody was spent."""
    giver = usable(write.seat, holder) if holder else None
    receiver = (Pack.of(write.campaign, to) if giver else usable(write.seat, to)) if to else None
    _require_transfer(holder, to)
    if amount < 1:
        raise Refusal(_("Move at least 1 coin."))
    ledger, party_coin = Ledger(write), 0
    for pack, by in (giver, -amount), (receiver, amount):
        if pack:
            party_coin += _add_coin(ledger, pack, by)
    paid = Paid(
        amount=amount,
        giver=_name(giver) if giver else None,
        receiver=_name(receiver) if receiver else None,
        why=why,
        party_coin=party_coin,
    )
    characters = [pack.character for pack in (giver, receiver) if pack and pack.character]
    return ledger.log(paid, characters[0] if characters else None)


def _require_transfer(holder: Holder | None, to: Holder | None) -> None:
    """The dead may be relieved of what they carried, but are given nothing."""
    if GM in (holder, to):
        raise PermissionDenied(_("The GM’s own lines stay with the GM."))
    if holder == to:
        raise Refusal(_("That is where it is already. Pick somebody else."))
    if isinstance(to, Character):
        require_in_play(to)


def _save(
    write: Write, pack: Pack, *made: steps.Step | None, price: int = 0, is_rest: bool = False
) -> Entry | None:
    write.touch_only(pack.part)
    if not (done := tuple(filter(None, made))):
        return None
    if pack.secret:
        pack.save()
        return None
    ledger = Ledger(write)
    party_coin = _add_coin(ledger, pack, -price) if price else 0
    pack.save()
    changed = GearChanged(steps=done, price=price, party_coin=party_coin, is_rest=is_rest)
    return ledger.log(changed, pack.character)


def _add_coin(ledger: Ledger, pack: Pack, amount: int) -> int:
    """Returns what that did to the party's purse."""
    if pack.owner.coin + amount < 0:
        short = _("{name} has {coins}, which is not enough for {amount}.")
        raise Refusal(short.format(name=pack, coins=coins(pack.owner.coin), amount=figure(-amount)))
    if pack.character:
        ledger.add(pack.character, Counter.COIN, amount)
        return 0
    pack.add_coin(amount)
    pack.save()
    return amount


def _name(pack: Pack) -> str:
    return pack.character.name if pack.character else ""
