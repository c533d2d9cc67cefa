"""What printing/sheet.html is drawn from, sized to fit a page if it can."""

from typing import Any

from campaign.models import Campaign
from rules.gear import read_line
from sheets.fields.queries import Stat, by_group, scores_of, stats_of
from sheets.models import Character
from sheets.skills.queries import SkillRow, sheet_rows

# The most skills for which each size of row still fits on one page. More than that run on.
SIZES = {"roomy": 22, "snug": 44, "tight": 56}
SPARE_ROWS = 8


def paper(
    campaign: Campaign, character: Character | None, rows: list[SkillRow], stats: list[Stat]
) -> dict[str, Any]:
    size = next((size for size, most in SIZES.items() if len(rows) <= most), "tight")
    spare = range(min(SPARE_ROWS + len(rows) % 2, SIZES[size] - len(rows)))
    award = campaign.rules.levels.award(2, thief=False, slots=character.slots if character else 0)
    scores, gear = (character.scores, character.gear) if character else ({}, "")
    return {
        "character": character,
        "rows": rows,
        "size": size,
        "spare": spare,
        "award": award,
        "abilities": scores_of(campaign, scores),
        "fields": by_group(stats),
        "gear": [read_line(text) for text in gear.splitlines() if text.strip()],
    }


def filled_in(campaign: Campaign, character: Character) -> dict[str, Any]:
    return paper(campaign, character, sheet_rows(character), stats_of(character))
