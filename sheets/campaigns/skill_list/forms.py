from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, Pick, ShortText
from campaign.guards import SharedForm
from rules.names import by_name, pick
from sheets.models import Skill
from sheets.skills.queries import all_skills


class RenameForm(SharedForm):
    name = ShortText(gettext_lazy("New name"))

    def __init__(self, data: QueryDict | None, skill: Skill) -> None:
        super().__init__(data, initial={"name": skill.name})
        self.watch()


class MergeForm(Form):
    def __init__(self, data: QueryDict | None, skill: Skill) -> None:
        super().__init__(data)
        others = by_name(all_skills(skill.campaign_id).exclude(pk=skill.pk))
        twin = pick(skill.name, others)
        self.fields["into"] = Pick(_("The spelling to keep"), others, initial=twin)
