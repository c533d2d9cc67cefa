from typing import Any

from django.db import migrations

from rules.names import fold


def fold_notes(apps: Any, schema_editor: Any) -> None:
    """A search now ignores the shape of quotes and dashes."""
    notes = apps.get_model("sheets", "Note").objects
    for pk, text, folded in list(notes.values_list("pk", "text", "folded")):
        if fold(text) != folded:
            notes.filter(pk=pk).update(folded=fold(text))


class Migration(migrations.Migration):
    dependencies = [("sheets", "0002_open_kinds")]
    operations = [migrations.RunPython(fold_notes, migrations.RunPython.noop)]
