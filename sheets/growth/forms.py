from django.http import QueryDict

from campaign.forms import tick
from campaign.guards import SharedForm
from sheets.models import Character
from sheets.skills.queries import sheet_rows


class TicksForm(SharedForm):
    """Only the boxes that were changed are saved, so a tick earned meanwhile is safe."""

    def __init__(self, data: QueryDict | None, character: Character) -> None:
        super().__init__(data)
        top = character.campaign.rules.top
        self.names = {}
        for row in sheet_rows(character):
            if row.value < top and not row.never_ticks:
                self.names[f"tick-{row.pk}"] = row.name
                self.fields[f"tick-{row.pk}"] = tick(row.name, initial=row.ticked)
        self.watch()

    def ticks(self) -> dict[str, bool]:
        return {self.names[key]: ticked for key, ticked in self.changes.items()}
