from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from campaign import limits
from campaign.forms import Form, Number, ShortText, tick
from rules import notation
from rules.refusal import Refusal
from rules.terms import PLAIN, Degree, Options, Terms
from sheets.gear.packs import Pack

HOW = {
    "open": gettext_lazy("Openly"),
    "sealed": gettext_lazy("Sealed"),
    "practice": gettext_lazy("As practice"),
}
GM_BUTTONS = {
    "open": gettext_lazy("Roll openly"),
    "sealed": gettext_lazy("Roll sealed"),
    "practice": gettext_lazy("Roll as practice"),
}
PLAYER_BUTTONS = {"open": pgettext_lazy("verb", "Roll"), "practice": GM_BUTTONS["practice"]}
OWN_BUTTONS = {"sealed": gettext_lazy("Roll hidden"), "open": GM_BUTTONS["open"]}


class Edge(forms.TypedChoiceField):
    """A quick roll sends none, and if it is refused a browser would pick the first: most boons."""

    def prepare_value(self, value: Any) -> Any:
        return value if self.valid_value(value) else 0


class TermsForm(Form):
    """The modifier, and any edge or degree that the system has."""

    def add_terms(self, options: Options, *, of_a_call: bool = False) -> None:
        most = options.most_modifier
        self.fields["modifier"] = Number(_("Modifier"), -most, most, blank=0, initial=0)
        self.fields["modifier"].widget.attrs["data-by"] = options.step
        if options.most_edge:
            self.fields["edge"] = Edge(
                label=_("Boons or banes"), choices=options.edges, coerce=int, required=False
            )
        if options.degrees and of_a_call:
            self.fields["needs"] = forms.ChoiceField(
                label=_("It takes"), choices=options.needs, required=False
            )

    @property
    def terms(self) -> Terms:
        needs = self.cleaned_data.get("needs")
        return Terms(self.cleaned_data.get("edge") or 0, Degree(needs) if needs else None)

    def require_plain(self) -> None:
        """For a roll that is not of a skill, which would otherwise drop them without a word."""
        if self.terms != PLAIN:
            message = _(
                "Only a skill is rolled with {terms}. Roll this without, or use the modifier."
            )
            raise Refusal(message.format(terms=", ".join(self.terms.words)), "K3")


class AnyRollForm(TermsForm):
    """What goes with a roll of a skill or of ordinary dice."""

    note = ShortText(gettext_lazy("Note"), limits.NOTE, required=False)
    real = tick(gettext_lazy("Real dice"))
    how = forms.ChoiceField(choices=HOW, required=False)

    def buttons(self, *, gm: bool) -> list[tuple[str, Any]]:
        """Enter presses the first, so that is the way that was chosen before."""
        buttons = GM_BUTTONS if gm else PLAYER_BUTTONS
        return sorted(buttons.items(), key=lambda button: button[0] != self["how"].value())

    @property
    def options(self) -> dict[str, Any]:
        """As the actions take them."""
        said = self.cleaned_data
        ways = {way: said["how"] == way for way in ("practice", "sealed")}
        return {"modifier": said["modifier"], "note": said["note"], **ways}


class DiceForm(AnyRollForm):
    """Typed dice come as `dice`. A button says `throw`, as in “Short sword: d20+1”.

    One that spends a line's count says `use` instead, with the name of that line in the `pack`.
    """

    dice = ShortText(
        gettext_lazy("Dice"),
        notation.LONGEST,
        error_messages={"required": gettext_lazy("Type the dice to roll, like 2d6+1.")},
    )
    label = ShortText(gettext_lazy("Label"), limits.LINE, required=False, widget=forms.HiddenInput)
    line = forms.CharField(required=False, max_length=limits.NOTE, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, pack: Pack, **kwargs: Any) -> None:
        if data is not None and (used := data.get("use", "")[: limits.NOTE]):
            data, line = data.copy(), pack.find_count(used).line
            data["line"], data["label"] = used, line.label[: limits.LINE]
            data["dice"] = line.dice[0] if line.dice else ""
        elif data is not None and (tapped := data.get("throw")):
            data = data.copy()
            data["label"], _colon, dice = tapped.rpartition(":")
            data["dice"] = data["tapped"] = dice
        super().__init__(data, **kwargs)
        self.add_terms(pack.owner.campaign.rules.options)

    @staticmethod
    def is_meant(data: QueryDict) -> bool:
        """A sheet has one form for all its rolls. What was tapped wins over what is typed."""
        if data.get("skill"):
            return False
        if "throw" in data or "use" in data:
            return True
        return "dice" in data and ("other" not in data or bool(data["dice"] and not data["other"]))

    @property
    def options(self) -> dict[str, Any]:
        return super().options | {"line": self.cleaned_data["line"]}

    def roll(self, renew: Callable[[notation.Roll], notation.Roll] | None = None) -> notation.Roll:
        """Refuses what is not dice. A button's are renewed, until they are typed over."""
        said = self.cleaned_data
        roll = notation.read(said["dice"])
        roll = replace(roll, label=roll.label or said["label"])
        if renew and self.data["dice"] == self.data.get("tapped"):
            roll, data = renew(roll), cast(QueryDict, self.data).copy()
            data["dice"] = data["tapped"] = str(roll)
            data["label"], self.data = roll.label, data
        self.require_plain()
        return roll


class OwnDiceForm(DiceForm):
    """The GM's, with no character: hidden unless it says otherwise."""

    def buttons(self, *, gm: bool) -> list[tuple[str, Any]]:
        return sorted(OWN_BUTTONS.items(), key=lambda button: button[0] != self["how"].value())

    @property
    def options(self) -> dict[str, Any]:
        return super().options | {"sealed": self.cleaned_data["how"] != "open"}
