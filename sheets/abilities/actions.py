"""Renaming, adding and leaving out ability scores. No sheet's numbers change."""

from collections.abc import Iterable, Mapping

from django.utils.translation import gettext as _

from campaign import limits
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.abilities import Ability, ability_name
from rules.language import in_each_language
from rules.names import fold, tidy
from rules.refusal import Refusal
from sheets.abilities.events import AbilitiesChanged
from sheets.fields.definitions import check_name
from sheets.log.record import record


@action
def set_abilities(
    write: Write,
    names: Mapping[str, str] | None = None,
    left_out: Mapping[str, bool] | None = None,
    added: Iterable[str] = (),
) -> None:
    """`names` and `left_out` are by key. An empty name gives an ability its first one back."""
    require_gm(write.seat)
    campaign, names, left_out = write.campaign, names or {}, left_out or {}
    old = campaign.all_abilities
    kept = [
        Ability(
            key, _own_name(key, names[key]) if key in names else name, left_out.get(key, is_out)
        )
        for key, name, is_out in old
    ]
    new = [Ability(tidy(name)) for name in added]
    now = [*kept, *new]
    if len(now) > limits.ABILITIES:
        full = _(
            "A campaign holds up to {most} ability scores, with those that are left out. "
            "Rename one that you no longer need."
        )
        raise Refusal(full.format(most=limits.ABILITIES))
    fields = list(campaign.sheet_fields.all())
    for at, ability in enumerate(now):
        if at >= len(old) or ability.label != old[at].label:
            _check_length(ability.label)
            others = now[:at] + now[at + 1 :]
            taken = [*others, *_as_others_read(others)]
            for read_as in dict.fromkeys([ability, *_as_others_read([ability])]):
                check_name(read_as.label, fields, taken)
    pairs = list(zip(old, kept, strict=True))
    changed = AbilitiesChanged(
        renamed=tuple((a.label, b.label) for a, b in pairs if a.label != b.label),
        added=(
            *(b.label for a, b in pairs if a.left_out and not b.left_out),
            *(each.label for each in new),
        ),
        left_out=tuple(b.label for a, b in pairs if b.left_out and not a.left_out),
    )
    if now != list(old):
        campaign.own_abilities = [each._asdict() for each in now]
        campaign.save(update_fields=["own_abilities"])
        record(write, changed)


def _as_others_read(abilities: list[Ability]) -> list[Ability]:
    """A German reader's ST is STR, so no other ability can be called that."""
    names = in_each_language(lambda: [each.shown for each in abilities])
    return [Ability(name) for language in names for name in language]


def _own_name(key: str, typed: str) -> str:
    """Nothing for the usual name, so that it goes on following the reader's language."""
    return "" if tidy(typed) in (key, ability_name(key)) else tidy(typed)


def _check_length(name: str) -> None:
    if len(name) > limits.ABILITY_NAME or not fold(name):
        advice = _("“{name}” will not fit. Give an ability score a name of 1 to {most} characters.")
        raise Refusal(advice.format(name=name[: limits.NAME], most=limits.ABILITY_NAME))
