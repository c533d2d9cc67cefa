"""The GM asks the party for a roll."""

from typing import Any, cast

from django import forms
from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import ShortText, tick
from campaign.guards import require_as_shown
from campaign.models import Campaign
from campaign.pages import TableRequest, back, page, posted, prompt
from campaign.web.decorators import FORM, READ, WRITE, at_table
from campaign.writing.writes import Write
from rules import notation
from rules.abilities import ability_name
from sheets.dice.forms import HOW, TermsForm
from sheets.party import asking
from sheets.party.tonight.forms import PartyForm
from sheets.rolling import checks, misspellings
from sheets.rolling.actions import calls
from sheets.rolling.calls import asked_for
from sheets.rolling.queries import awaited


class CallForm(PartyForm, TermsForm):
    skill = ShortText(
        gettext_lazy("Skill"),
        error_messages={"required": gettext_lazy("Type a skill, a save or some dice.")},
    )
    save = forms.ChoiceField(
        label=gettext_lazy("Save or ability check"),
        required=False,
        error_messages={"invalid_choice": gettext_lazy("That has left the sheets. Pick another.")},
    )
    how = forms.ChoiceField(
        label=gettext_lazy("How"), choices=HOW, initial="open", widget=forms.RadioSelect
    )
    real = tick(gettext_lazy("Real dice, for those that you roll"))

    def __init__(self, data: QueryDict | None, campaign: Campaign, **kwargs: Any) -> None:
        if data is not None:
            data = data.copy()
            data["skill"], data["save"] = asking.meant(campaign, data)
        super().__init__(data, campaign, **kwargs)
        self.campaign = campaign
        self.add_terms(campaign.rules.options, of_a_call=True)
        offered = [
            ("", _("None: roll a skill")),
            *((each, ability_name(each)) for each in checks.names(campaign)),
        ]
        cast(forms.ChoiceField, self.fields["save"]).choices = offered
        self.fields["skill"].required = not self["save"].value()
        # A check may be picked instead, so the browser must not insist on a skill.
        self.use_required_attribute = False

    def clean_skill(self) -> str:
        typed: str = self.cleaned_data["skill"]
        if typed and (check := self["save"].value()):
            both = _("That asks for both {skill} and {check}. Empty this box, or pick no check.")
            raise forms.ValidationError(both.format(skill=typed, check=ability_name(check)))
        if why := misspellings.not_called(self.campaign, typed):
            raise forms.ValidationError(why)
        return typed

    @property
    def rolls_now(self) -> bool:
        """Whether that, and not asking, was chosen before. Enter then does it again."""
        return self.is_bound and ("ask" not in self.data or self["how"].value() == "sealed")


@at_table(FORM, gm=True)
def everyone_rolls(request: TableRequest) -> HttpResponse:
    skill, check = asking.meant(request.campaign, request.GET)
    terms = {name: request.GET.get(name, 0) for name in ("modifier", "edge", "needs")}
    initial = {"skill": skill, "save": check, **terms}
    form = CallForm(posted(request), request.campaign, initial=initial)
    late = awaited(request.campaign)
    call = late[0].called if late else None
    is_anothers = call and call.seat_id != request.seat.pk
    if is_anothers and form.is_valid() and _withdraws(request, form):
        with form.showing_refusals():
            another = _("Another GM has a call open. Send yours again to withdraw theirs.")
            require_as_shown(request.POST, call, another)
    if form.is_valid():
        is_check = form.cleaned_data["save"]
        if not is_check and (question := misspellings.question(request, form)):
            return question
        with form.showing_refusals("save" if is_check else "skill", B6="how"):
            _call(request.write, form, ask="ask" in request.POST)
            return back(request)
    return prompt(
        request,
        form,
        _("Everyone rolls"),
        "",
        template="rolling/call.html",
        late=late,
        awaited_for=call and asked_for(call),
    )


@at_table(READ, gm=True)
def who_is_best(request: TableRequest) -> HttpResponse:
    skill, check = asking.meant(request.campaign, request.GET)
    return page(request, "party/best.html", **asking.best_at(request.campaign, skill, check))


def _withdraws(request: TableRequest, form: CallForm) -> bool:
    """Plain dice that are rolled at once leave an open call waiting, as a sealed call does."""
    is_dice = misspellings.is_dice(request.write, form.cleaned_data["skill"])
    return form.cleaned_data["how"] != "sealed" and ("ask" in request.POST or not is_dice)


def _call(write: Write, form: CallForm, *, ask: bool) -> None:
    said, characters = form.cleaned_data, form.characters()
    options = {way: said["how"] == way for way in ("practice", "sealed")}
    options |= {"ask": ask, "modifier": said["modifier"]}
    if not (said["save"] or misspellings.is_dice(write, said["skill"])):
        calls.call(write, characters, said["skill"], terms=form.terms, **options)
        return
    form.require_plain()
    if check := said["save"]:
        calls.call_check(write, characters, check, **options)
    else:
        calls.roll_dice_for(write, characters, notation.read(said["skill"]), **options)


@at_table(WRITE, gm=True)
def stop_waiting(request: TableRequest) -> HttpResponse:
    for late in awaited(request.campaign, request.write.now)[:1]:
        require_as_shown(request.POST, late.called_id)
    calls.stop_waiting(request.write)
    return back(request)
