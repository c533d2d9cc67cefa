"""Changing the house rules (B8)."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Max, QuerySet

from campaign.access import require_gm
from campaign.models import Campaign
from campaign.writing.writes import Write, action
from rules.system import InUse
from sheets.house_rules.events import RulesChanged
from sheets.log.ledger import Ledger
from sheets.models import MentorSkill, SheetSkill, Skill


@action
def set_rules(write: Write, /, ties: Mapping[Skill, str] | None = None, **settings: Any) -> None:
    """`ties` gives skills their ability, or "" for none."""
    require_gm(write.seat)
    campaign, old = write.campaign, write.campaign.rules
    in_use = InUse(
        values=campaign.characters.exists() or campaign.mentors.exists(),
        slots=campaign.characters.filter(slots__gt=0).exists(),
        highest=_highest(campaign),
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
        ledger = Ledger(write)
        for row in _on_sheets(campaign).filter(ticked=True, value__gte=new.top):
            ledger.set_tick(row, False)
        ledger.log(changed)


def _on_sheets(campaign: Campaign) -> QuerySet[SheetSkill]:
    return SheetSkill.objects.filter(character__campaign=campaign, character__undone=False)


def _highest(campaign: Campaign) -> int:
    taught = MentorSkill.objects.filter(mentor__campaign=campaign)
    stored = (_on_sheets(campaign), "value"), (taught, "value"), (campaign.skills.all(), "base")
    return int(max(rows.aggregate(most=Max(field, default=0))["most"] for rows, field in stored))
