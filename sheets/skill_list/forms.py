from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.forms import Form, Pick, ShortText
from rules.names import by_name
from sheets.models import Skill


class RenameForm(Form):
    name = ShortText(gettext_lazy("New name"))


class MergeForm(Form):
    def __init__(self, data: QueryDict | None, skill: Skill) -> None:
        super().__init__(data)
        others = skill.campaign.skills.filter(merged_into=None).exclude(pk=skill.pk)
        self.fields["into"] = Pick(_("The spelling to keep"), by_name(others))
