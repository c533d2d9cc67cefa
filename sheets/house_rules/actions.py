"""Changing the house rules (B8)."""

from collections.abc import Mapping
from typing import Any

from campaign.access import require_gm
from campaign.writing.writes import Write, action
from rules.system import InUse
from sheets.house_rules.events import RulesChanged
from sheets.log.record import record
from sheets.models import Skill


@action
def set_rules(write: Write, /, ties: Mapping[Skill, str] | None = None, **settings: Any) -> None:
    """`ties` gives skills their ability, or "" for none."""
    require_gm(write.seat)
    campaign, old = write.campaign, write.campaign.rules
    in_use = InUse(
        values=campaign.characters.exists() or campaign.mentors.exists(),
        slots=campaign.characters.filter(slots__gt=0).exists(),
    )
    new = old.changed(settings, in_use)
    before, after = old.house.settings, new.house.settings
    retied = {skill: tie for skill, tie in (ties or {}).items() if skill.ability != tie}
    changed = RulesChanged(
        switches=tuple(
            (name, was, after[name]) for name, was in before.items() if was != after[name]
        ),
        rungs=tuple(
            (f"{a.word} {a.dice}", f"{b.word} {b.dice}")
            for a, b in zip(old.ladder, new.ladder, strict=True)
            if a != b
        ),
        ties=tuple((skill.name, skill.ability, tie) for skill, tie in retied.items()),
        **{name: after[name] for name in after.keys() & RulesChanged.model_fields.keys()},
    )
    for skill, ability in retied.items():
        skill.ability = ability
        skill.save()
    if changed.switches or changed.rungs or changed.ties:
        campaign.house_rules, campaign.rules = campaign.house_rules | new.house.to_json(), new
        campaign.save(update_fields=["house_rules"])
        record(write, changed)
