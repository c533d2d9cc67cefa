from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign import limits
from campaign.forms import LongText, Number, Pick, ShortText, tick
from campaign.guards import SharedForm
from campaign.models import Campaign, Seat
from rules.abilities import ABILITIES, Ability
from rules.creation import looks_like_scoundrel, looks_like_thief
from rules.growth import TICK
from rules.names import by_name
from rules.numbers import split_out_of
from sheets.fields.forms import WithValues
from sheets.models import Character
from sheets.skills.asking import AskingForm
from sheets.skills.forms import ChangedSkills, SkillNames, SkillRows
from sheets.skills.queries import sheet_rows
from sheets.training.forms import ask_before_ending
from sheets.versions.forms import VersionedForm
from sheets.versions.texts import of_private_notes

READ_BY_ALL = gettext_lazy("Everyone at the table can read these.")


class CharacterForm(AskingForm):
    """What every form about a character asks."""

    name = ShortText(gettext_lazy("Name"))
    class_name = ShortText(gettext_lazy("Class"), required=False)
    background = ShortText(gettext_lazy("Background"), limits.LINE, required=False)
    gear = LongText(gettext_lazy("Gear"))
    notes = LongText(gettext_lazy("Notes"), help_text=READ_BY_ALL)

    def leave_out_levels(self, campaign: Campaign) -> None:
        if not campaign.rules.has_levels:
            for name in ("class_name", "level", "xp"):
                self.fields.pop(name, None)

    def add_build(self, by: Seat) -> None:
        """The fields that decide what a level brings."""
        self.campaign, rules = by.campaign, by.campaign.rules
        if rules.levels.has_thieves:
            self.fields["thief"] = tick(
                _("Thief"), help_text=_("A Thief’s levels bring letters, from when this is ticked.")
            )
        if rules.levels.has_slots:
            self.fields["slots"] = Number(
                _("Specialist slots") if rules.levels.has_specialists else _("Scoundrel slots"),
                0,
                limits.SLOTS,
                blank=0,
                help_text=_("None for other classes."),
            )
        if rules.levels.chooses_skills:
            self.fields["chosen"] = names = SkillNames(
                _("Chosen skills"), rows=2, help_text=_("One for each slot, each on its own line.")
            )
            names.known = by.campaign.skills.values_list("name", flat=True)

    def ask_about_slots(self) -> None:
        """Slots count only for the levels reached afterwards (B4), so a slip would last."""
        said = self.cleaned_data
        if said.get("slots") == 0 and looks_like_scoundrel(said.get("class_name", "")):
            question = _(
                "Only slots bring this class its extra pips, and not for levels already "
                "reached. Type how many, or save again to have none."
            )
            self.ask("slots", question, about="slots")
        self.ask_about_slips("chosen")

    def ask_about_idle_slots(self) -> None:
        slots, chosen = self.cleaned_data.get("slots", 0), self.cleaned_data.get("chosen")
        if chosen is not None and len(chosen) < slots:
            question = _(
                "A slot with no chosen skill brings nothing. Name one for each slot, or save "
                "again to leave it so."
            )
            self.ask("chosen", question, about="idle slots")

    def add_scores(self, campaign: Campaign) -> None:
        self.score_keys = {}  # by field. An added ability's key could be another field's name
        for at, ability in enumerate(campaign.all_abilities):
            if not ability.left_out:
                name = ability.key if ability.key in ABILITIES else f"score-{at}"
                self.score_keys[name] = ability.key
                self.fields[name] = Number(
                    ability.shown, *self.score_range(ability), required=False
                )

    def score_range(self, ability: Ability) -> tuple[int, int]:
        return 1, limits.SCORE

    def add_player(self, by: Seat) -> None:
        self.fields["seat"] = Pick(
            _("Player"),
            by_name(by.campaign.seats.filter(retired=False)),
            none=_("Nobody: the GM plays them"),
            required=False,
        )

    def score_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.score_keys]

    def build_fields(self) -> list[forms.BoundField]:
        return [
            self[name]
            for name in ("seat", "pass_on_notes", "thief", "slots", "chosen", "guild")
            if name in self.fields
        ]

    def scores(self) -> dict[str, int]:
        said = self.cleaned_data
        return {key: said[name] for name, key in self.score_keys.items() if said.get(name)}


def _with_hp_apart(data: QueryDict) -> QueryDict:
    """A paper sheet says 4/7."""
    data, both = data.copy(), split_out_of(data.get("hp", ""))
    if len(both) == 2 and data.get("hp_max", "").strip() in ("", both[1].strip()):
        data["hp"], data["hp_max"] = map(str.strip, both)
    return data


class NewCharacterForm(CharacterForm, WithValues):
    level = Number(gettext_lazy("Level"), 1, limits.LEVEL, blank=1, initial=1)
    xp = Number(gettext_lazy("XP"), 0, limits.AMOUNT, blank=0)
    hp = Number(gettext_lazy("HP"), -limits.HP, limits.HP, required=False)
    hp_max = Number(gettext_lazy("Full HP"), 0, limits.HP, required=False)
    coin = Number(gettext_lazy("Coin"), 0, limits.AMOUNT, blank=0)

    def __init__(self, data: QueryDict | None, by: Seat) -> None:
        super().__init__(data and _with_hp_apart(data))
        self.by = by
        self.leave_out_levels(by.campaign)
        self.drawn_from(by.campaign)
        self.add_scores(by.campaign)
        self.add_values(by.campaign, {})
        if by.is_gm:
            self.add_player(by)

    def clean(self) -> None:
        super().clean()
        said = self.cleaned_data
        if said.get("thief") is False and looks_like_thief(said.get("class_name", "")):
            question = _(
                "Only this tick makes a Thief’s levels bring letters. Tick it, or save again to "
                "leave it off."
            )
            self.ask("thief", question, about="thief")
        self.ask_about_slots()

    def details(self) -> dict[str, Any]:
        """The character's fields, as the actions take them."""
        said = self.cleaned_data
        fields = {field.name for field in Character._meta.fields}
        hp, full = said["hp"], said["hp_max"]
        return {name: value for name, value in said.items() if name in fields} | {
            "seat": said.get("seat", self.by),
            "scores": self.scores(),
            "values": {field: said[key] for key, field in self.sheet_fields.items() if said[key]},
            "hp": (full or 0) if hp is None else hp,
            "hp_max": max(hp or 0, 0) if full is None else full,
        }


class PaperForm(NewCharacterForm, SkillRows):
    def __init__(self, data: QueryDict | None, by: Seat) -> None:
        super().__init__(data, by)
        self.add_build(by)
        listed = by_name(by.campaign.skills.filter(listed=True))
        self.add_skill_rows(by.campaign, [(skill.pk, skill.name) for skill in listed])
        self.add_pasting()

    def clean(self) -> None:
        super().clean()
        self.ask_about_idle_slots()


class EditForm(CharacterForm, SharedForm):
    def __init__(self, data: QueryDict | None, character: Character, by: Seat) -> None:
        super().__init__(data)
        self.character = character
        self.leave_out_levels(by.campaign)
        self.add_scores(by.campaign)
        self.add_player(by)
        if character.private_notes:
            self.fields["pass_on_notes"] = tick(
                _("Pass on the private notes to a new player"),
                help_text=_("Otherwise they are set aside, and only the GM reads them."),
            )
        if by.is_gm:
            self.add_build(by)
            if by.campaign.rules.training:
                self.fields["guild"] = ShortText(
                    _("Guild"),
                    required=False,
                    help_text=_("Opens the doors of that guild’s mentors."),
                )
        chosen = character.sheet_skills.filter(chosen=True).values_list("skill__name", flat=True)
        details = [name for name in self.fields if name not in ("pass_on_notes", "questions")]
        self.initial = {name: getattr(character, name, None) for name in details}
        self.initial |= {name: character.scores.get(key) for name, key in self.score_keys.items()}
        self.initial["chosen"] = by_name(chosen)
        if character.seat and character.seat.retired:
            self.initial["seat"] = None
        self.watch(details)

    def clean(self) -> None:
        super().clean()
        if self.changes.keys() & {"class_name", "slots", "chosen"}:
            self.ask_about_slots()
            self.ask_about_idle_slots()

    def edits(self) -> dict[str, Any]:
        edits = self.changes | {"pass_on_notes": self.cleaned_data.get("pass_on_notes", False)}
        if scores := {
            key: edits.pop(name) for name, key in self.score_keys.items() if name in edits
        }:
            edits["scores"] = {k: v for k, v in (self.character.scores | scores).items() if v}
        return edits


class NotesForm(VersionedForm):
    notes = LongText(gettext_lazy("Notes"), help_text=READ_BY_ALL)
    private_notes = LongText(
        gettext_lazy("Private notes"), help_text=gettext_lazy("Only the player and the GM can.")
    )

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data)
        self.initial = {"notes": character.notes, "private_notes": character.private_notes}
        self.watch()
        self.offer("private_notes", of_private_notes(character), _("Earlier private notes"))


class CorrectionForm(ChangedSkills):
    why = ShortText(gettext_lazy("Why? (optional)"), limits.LINE, required=False)

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data)
        self.character, rows = character, sheet_rows(character)
        self.add_skill_rows(character.campaign, [(row.pk, row.name) for row in rows])
        self.initial = {
            f"skill-{row.pk}": self.rules.label(row.value) + TICK * row.ticked for row in rows
        }
        self.watch(self.known)

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            ask_before_ending(self, self.character, self.changed_skills())
