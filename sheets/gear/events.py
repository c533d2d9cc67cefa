from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.guards import fingerprint
from campaign.writing.writes import Write
from rules.refusal import Refusal
from rules.words import coins, figure
from sheets.gear.packs import Pack
from sheets.gear.steps import Step, take_back, unsaved_changes
from sheets.log.events import Event, Who
from sheets.log.facts import PutBack
from sheets.log.wording import Brief, Words, aside, say, styled
from sheets.models import Character, Counter, Entry


class PackEvent(Event):
    """It changes packs, which the ledger does not keep."""

    undone_by = Who.PLAYER
    is_bookkeeping = True

    party_coin: int = 0  # what the party's purse gained or lost

    def reverted(self, entry: Entry) -> list[Pack]:
        """The packs as they would be without it, unsaved."""
        raise NotImplementedError

    def check_undo(self, entry: Entry) -> None:
        self.reverted(entry)

    def put_back(self, entry: Entry) -> list[PutBack]:
        changes = []
        for pack in self.reverted(entry):
            changes += unsaved_changes(pack)
            if self.party_coin and not pack.character:
                before, after = f"{pack.owner.coin + self.party_coin:,}", f"{pack.owner.coin:,}"
                changes.append(PutBack(name="", of="purse", before=before, after=after))
        return changes

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        for pack in self.reverted(entry):
            pack.save()

    def pack(self, entry: Entry, character_id: int | None) -> Pack:
        if character_id:
            return Pack(Character.with_undone.get(pk=character_id))
        party = Pack.of_party(entry.campaign)
        if party.owner.coin < self.party_coin:
            raise _spent(str(party), self.party_coin)
        party.add_coin(-self.party_coin)
        return party


class GearChanged(PackEvent):
    kind = "gear"
    label = gettext_lazy("Gear")

    steps: tuple[Step, ...] = ()
    price: int = 0
    is_rest: bool = False
    # If the whole list was retyped: the old text, its lines' ids, and a mark of the new.
    was: str = ""
    ids: str = ""
    mark: str = ""

    def words(self) -> Words:
        said = "; ".join(map(str, self.steps)) or _("had the list of gear rewritten")
        paid = _("paid {coins}").format(coins=coins(self.price)) if self.price else ""
        return _holder(self.name) + styled(said) + aside(paid)

    def brief(self) -> Brief | None:
        match self.steps:
            case [Step(counts=(before, after), label=label)] if not self.price:
                return Brief(label, styled(f"{figure(before)} → {figure(after)}"))
        return None

    def reverted(self, entry: Entry) -> list[Pack]:
        pack = self.pack(entry, entry.character_id)
        if self.mark:
            if fingerprint(pack.text) != self.mark:
                raise Refusal(_("The list has changed since. Undo the later changes first."), "B7")
            pack.text, pack.ids = self.was, self.ids
        for step in self.steps:
            take_back(pack, step, whole=bool(self.price))
        return [pack]


class Given(PackEvent):
    """Its character is the giver, unless the party gave. Its one effect points to the receiver."""

    kind = "handover"
    label = gettext_lazy("Gear given")

    what: str
    giver: str = ""  # or the party
    receiver: str = ""
    taken: Step
    put: Step

    @property
    def is_from_party(self) -> bool:
        return not self.giver

    def words(self) -> Words:
        if not self.giver:
            sentence = _("{receiver} got “{line}” from the party")
            return say(sentence, receiver=_holder(self.receiver), line=self.what)
        sentence = (
            _("{giver} gave “{line}” to {receiver}")
            if self.receiver
            else _("{giver} gave “{line}” to the party")
        )
        return say(sentence, giver=_holder(self.giver), line=self.what, receiver=self.receiver)

    def reverted(self, entry: Entry) -> list[Pack]:
        giver = self.pack(entry, entry.character_id if self.giver else None)
        receiver = self.pack(entry, entry.effects.values_list("character", flat=True).first())
        take_back(receiver, self.put, whole=True)
        take_back(giver, self.taken, whole=True)
        return [giver, receiver]


class Paid(PackEvent):
    kind = "payment"
    label = gettext_lazy("Coin moved")

    amount: int
    giver: str | None = None  # "" for the party, and None for somebody outside it
    receiver: str | None = None
    why: str = ""

    @property
    def is_from_party(self) -> bool:
        return self.giver == ""

    def words(self) -> Words:
        if self.giver is None:
            sentence = _("{name} gained {coins}")
        elif self.receiver is None:
            sentence = _("{name} spent {coins}")
        elif not self.giver:
            sentence = _("{name} got {coins} from the party’s purse")
        elif not self.receiver:
            sentence = _("{name} put {coins} in the party’s purse")
        else:
            sentence = _("{name} gave {coins} to {receiver}")
        parts = {"coins": coins(self.amount), "receiver": self.receiver}
        return say(sentence, name=_holder(self.name), **parts) + aside(self.why)

    def check_undo(self, entry: Entry) -> None:
        for effect in entry.effects.filter(counter=Counter.COIN).select_related("character"):
            if effect.character.coin < effect.after - effect.before:
                raise _spent(effect.character.name, self.amount)
        super().check_undo(entry)

    def reverted(self, entry: Entry) -> list[Pack]:
        return [self.pack(entry, None)] if self.party_coin else []


def _holder(name: str) -> Words:
    return styled(name or _("The party"), "name")


def _spent(name: str, amount: int) -> Refusal:
    gone = _("{name} no longer has the {coins}, so that cannot be undone until they do.")
    return Refusal(gone.format(name=name, coins=coins(amount)), "B7")
