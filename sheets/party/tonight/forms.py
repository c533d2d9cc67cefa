from operator import itemgetter
from typing import Any

from django import forms
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaign.forms import Form, Pick
from campaign.guards import AsShownForm, SharedForm
from campaign.models import Campaign
from rules.names import by_name
from rules.words import listed
from sheets.access import in_play
from sheets.models import Character
from sheets.party.tonight.queries import SMALL_CAMPAIGN, here


class Ticks(forms.CheckboxSelectMultiple):
    """In a large campaign, those who are not ticked are in order of name, and folded away."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        groups = self.optgroups(name, self.format_value(value) or [])
        options = [option for _name, (option,), _index in groups]
        shown = [option for option in options if option["selected"]]
        if len(options) <= SMALL_CAMPAIGN:
            shown = options
        folded = by_name((each for each in options if each not in shown), itemgetter("label"))
        if not shown:
            shown, folded = folded, []
        return render_to_string("party/tonight/ticks.html", {"shown": shown, "folded": folded})


class PartyForm(Form):
    """Something for all or some of the characters in play. Tonight's are ticked."""

    def __init__(self, data: QueryDict | None, campaign: Campaign, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.playing = playing = in_play(campaign)
        self.fields["characters"] = forms.TypedMultipleChoiceField(
            label=_("Who"),
            choices=[(each.pk, each.name) for each in playing],
            coerce={str(each.pk): each for each in playing}.__getitem__,
            initial=lambda: [each.pk for each in self.ticked(campaign, playing)],
            widget=Ticks,
            error_messages={
                "required": _("Tick at least one character."),
                "invalid_choice": _("One of those has left play. Tick them again."),
            },
        )

    def ticked(self, campaign: Campaign, playing: list[Character]) -> list[Character]:
        return here(campaign, playing)

    def characters(self) -> list[Character]:
        return list(dict.fromkeys(self.cleaned_data["characters"]))


class PickForm(PartyForm, AsShownForm):
    """To pick six of thirty, nobody should have to untick the rest."""

    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        playing = in_play(campaign)
        self.picked = [] if campaign.has_lapsed else [each for each in playing if each.picked]
        super().__init__(data, campaign, about=[each.pk for each in self.picked])
        if len(playing) > SMALL_CAMPAIGN and not self.picked and here(campaign, playing) == playing:
            self.initial["characters"] = []

    def changed(self) -> str:
        if not self.picked:
            return super().changed()
        theirs = _("Somebody has just picked {names}. Save again to replace that with yours.")
        return theirs.format(names=listed([each.name for each in self.picked]))


class LendForm(SharedForm):
    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data, initial={"to": character.borrower})
        others = character.campaign.seats.filter(retired=False).exclude(pk=character.seat_id or 0)
        self.fields["to"] = Pick(_("Lent to"), by_name(others), none=_("Nobody"), required=False)
        self.watch()
