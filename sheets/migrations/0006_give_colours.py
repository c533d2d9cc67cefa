from itertools import cycle, groupby
from operator import itemgetter
from typing import Any

from django.db import migrations

COLOURS = ["teal", "rust", "plum", "moss", "blue", "rose", "oak", "slate"]


def give_colours(apps: Any, schema_editor: Any) -> None:
    everyone = apps.get_model("sheets", "Character").objects.order_by("campaign", "pk")
    for _campaign, party in groupby(everyone.values_list("campaign", "pk"), itemgetter(0)):
        for (_same, pk), colour in zip(party, cycle(COLOURS)):
            everyone.filter(pk=pk).update(colour=colour)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0005_whole_sheet")]
    operations = [migrations.RunPython(give_colours, migrations.RunPython.noop)]
