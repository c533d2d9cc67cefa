from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import ShortText, tick
from campaign.models import Account, Campaign, new_code
from campaign.writing import receipts
from rules.ladder import LADDERS, own_rungs
from rules.names import by_name
from rules.skill_lines import Line
from rules.system import System
from rules.systems import SWITCHES, starters
from sheets.campaigns.forms import TimeZone, bases_field
from sheets.campaigns.presets import LABELS, presets
from sheets.house_rules.forms import RulesFields
from sheets.skills.asking import AskingForm
from sheets.skills.forms import SkillNames
from sheets.skills.lines import read_field
from sheets.skills.queries import listed_lines


class StarterCard(NamedTuple):
    title: str
    summary: str
    rules: System
    skills: tuple[str, ...] = ()
    like: Campaign | None = None


def _cards_for(founder: Account) -> dict[str, StarterCard]:
    cards = {key: StarterCard(*starter) for key, starter in starters().items()}
    for run in by_name(Campaign.objects.filter(seats__account=founder, seats__is_gm=True)):
        title = _("Like {campaign}").format(campaign=run)
        summary = _("Its rules, skill list, fields and time zone.")
        cards[f"like-{run.pk}"] = StarterCard(title, summary, run.rules, like=run)
    return cards


class NewCampaignForm(RulesFields, AskingForm):
    # Going Back to mend a typo must not make a second campaign.
    key = forms.RegexField(receipts.KEY, max_length=64, required=False, initial=new_code)
    name = ShortText(gettext_lazy("Campaign name"))
    time_zone = TimeZone()
    preset = forms.ChoiceField(
        label=gettext_lazy("Skills on every sheet"),
        required=False,
        initial="General adventuring skills",
        widget=forms.RadioSelect,
        choices=LABELS,
    )
    skills = SkillNames(
        gettext_lazy("Skill list"),
        rows=8,
        help_text=gettext_lazy(
            "One to a line. Left empty, it is the list chosen above. "
            "Players can always try other skills."
        ),
    )
    old_school = tick(
        gettext_lazy("Put AC, Move, Condition and the five old-school saves on every sheet"),
        initial=True,
        help_text=gettext_lazy("You can change them, or add your own, under Settings."),
    )

    def __init__(self, data: QueryDict | None, founder: Account) -> None:
        self.cards = _cards_for(founder)
        said, first = QueryDict(mutable=True) if data is None else data.copy(), "letters"
        key = said.get("system", first) if said.get("system") in self.cards else first
        self.card, rules = self.cards[key], self.cards[key].rules
        # Fields that were drawn for another card, or words for another ladder, are dropped.
        was_card, _colon, was_ladder = said.get("drawn_for", key).partition(":")
        if was_card != key:
            _drop(said, *SWITCHES)
        ladder = rules.house.settings.get("ladder", "")
        if not (ladder and said.get("ladder") in LADDERS):
            _drop(said, "ladder")
        elif said["ladder"] != ladder:
            ladder = str(said["ladder"])
            rules = rules.with_house(ladder=ladder, rungs=own_rungs(ladder))
        if was_card != key or was_ladder not in ("", ladder):
            _drop(said, *(name for name in said if name.startswith(("word-", "dice-"))))
        super().__init__(None if data is None else said)
        self.drawn_for = f"{key}:{ladder}"
        self.fields["system"] = forms.ChoiceField(
            label=_("Start from"),
            initial=first,
            widget=forms.RadioSelect,
            choices={key: card.title for key, card in self.cards.items()},
        )
        self.add_rules(rules)
        self.fields["bases"] = bases_field(_("Skills on every sheet"))

    def radios(self) -> list[tuple[Any, StarterCard]]:
        return list(zip(self["system"].subwidgets, self.cards.values(), strict=True))

    def has_rule_errors(self) -> bool:
        return bool(self.non_field_errors() or self.errors.keys() & set(self.rule_names()))

    def clean(self) -> None:
        said, self.chosen_rules = self.cleaned_data, self.rules
        with self.showing_refusals():
            self.chosen_rules = self.rules.with_house(**self.settings(said))
        if like := self.card.like:
            said["time_zone"], self.lines = like.time_zone, listed_lines(like)
        elif self.card.skills:
            said["bases"] = said.get("bases") or "\n".join(self.card.skills)
            self.lines = read_field(self, "bases", self.chosen_rules)
        else:
            names = said.get("skills") or presets().get(said.get("preset", ""), [])
            self.lines = [Line(name) for name in names]


def _drop(data: QueryDict, *names: str) -> None:
    for name in names:
        data.pop(name, None)
