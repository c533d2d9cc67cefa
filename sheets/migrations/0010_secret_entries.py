from typing import Any

from django.db import migrations, models
from django.db.models import Exists, OuterRef, Q


def mark_secrets(apps: Any, schema_editor: Any) -> None:
    """What was unannounced is a secret until it is revealed, and a call until its rolls are."""
    seals = apps.get_model("sheets", "Seal").objects.filter(entry__call=OuterRef("pk"))
    unannounced = apps.get_model("sheets", "Entry").objects.filter(facts__has_key="unannounced")
    unannounced.filter(~Q(kind="call") | Exists(seals), reveal=None).update(is_secret=True)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0009_secrets_stay")]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="is_secret",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(mark_secrets, migrations.RunPython.noop),
    ]
