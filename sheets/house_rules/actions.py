"""Changing the house rules (B8)."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.house import SWITCHES
from rules.refusal import Refusal
from sheets.house_rules.events import RulesChanged
from sheets.log.record import record
from sheets.models import Skill


@action
def set_rules(write: Write, /, ties: Mapping[Skill, str] | None = None, **settings: Any) -> None:
    """`ties` gives skills their ability, or "" for none."""
    require_gm(write.seat)
    campaign, old = write.campaign, write.campaign.rules
    if settings.get("ladder", old.house.ladder) != old.house.ladder:
        raise Refusal(_("The ladder was fixed when the campaign was made."), "B8")
    new = old.with_house(**settings)
    if new.house.scoundrel != old.house.scoundrel and campaign.characters.filter(slots__gt=0):
        raise Refusal(
            _(
                "A character has Scoundrel slots already, so what a slot buys cannot change. "
                "Put this back as it was."
            ),
            "B8",
        )
    if new.scale != old.scale and (campaign.characters.exists() or campaign.mentors.exists()):
        raise Refusal(new.phrases.scale_is_fixed, "B8")
    retied = {skill: tie for skill, tie in (ties or {}).items() if skill.ability != tie}
    changed = RulesChanged(
        switches=tuple(
            (name, was, now)
            for name in SWITCHES
            if (was := getattr(old.house, name)) != (now := getattr(new.house, name))
        ),
        rungs=tuple(
            (f"{a.word} {a.dice}", f"{b.word} {b.dice}")
            for a, b in zip(old.ladder, new.ladder, strict=True)
            if a != b
        ),
        ties=tuple((skill.name, skill.ability, tie) for skill, tie in retied.items()),
        target=new.house.target,
        pip_die=new.house.pip_die,
    )
    for skill, ability in retied.items():
        skill.ability = ability
        skill.save()
    if changed.switches or changed.rungs or changed.ties:
        campaign.house_rules, campaign.rules = new.house.to_json(), new
        campaign.save(update_fields=["house_rules"])
        record(write, changed)
