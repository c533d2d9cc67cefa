"""Checks that every sheet is what its log adds up to."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Count, F, Max, Sum

from campaign.models import Campaign
from sheets.log.ledger import SCALES
from sheets.models import Counter, Effect, SheetSkill


def differences(campaign: Campaign) -> Iterator[str]:
    """Call it with the campaign locked, or a roll made meanwhile will look like a difference."""
    log = campaign.entries.aggregate(count=Count("pk"), last=Max("number", default=0))
    if not log["count"] == log["last"] == campaign.last_entry:
        yield f"The log should have entries 1 to {campaign.last_entry}, but has {log['count']}."

    effects = Effect.objects.filter(character__campaign=campaign)
    sums: dict[tuple[int, str, int | None], int] = defaultdict(int)
    for who, counter, skill, total in effects.values_list("character", "counter", "skill").annotate(
        total=Sum(F("after") - F("before"))
    ):
        sums[who, counter, skill] = total

    characters = campaign.characters.order_by("pk").in_bulk()
    for pk, character in characters.items():
        for counter in SCALES:
            if (shown := getattr(character, counter)) != (logged := sums[pk, counter, None]):
                label = counter.label
                yield f"{character}, {label}: the sheet says {shown} and the log says {logged}."

    rules, skills = campaign.rules, campaign.skills.filter(merged_into=None).in_bulk()
    rows = SheetSkill.objects.filter(character__campaign=campaign)
    on_sheets = {(row.character_id, row.skill_id): row for row in rows}

    def label_of(value: int) -> str:
        return rules.label(value) if 0 <= value <= rules.top else f"{value} (off the scale)"

    for who, skill in sorted({*on_sheets, *((who, skill) for who, _, skill in sums if skill)}):
        if skill not in skills:
            continue
        row, name = on_sheets.get((who, skill)), f"{characters[who]}, {skills[skill]}"
        shown = row.value if row else rules.untrained
        if shown != (logged := rules.untrained + sums[who, Counter.SKILL, skill]):
            yield f"{name}: the sheet says {label_of(shown)} and the log says {label_of(logged)}."
        if bool(row and row.barred) != sums[who, Counter.BAR, skill]:
            yield f"{name}: the sheet and the log disagree about a bar on training."
