import hashlib
from typing import Any

from django.db import migrations, models

import campaign.models


def hide_session_keys(apps: Any, schema_editor: Any) -> None:
    """A device's old cookie is still known by its digest, and no new backup holds the key."""
    sessions = apps.get_model("sessions", "Session").objects
    for key in list(sessions.values_list("pk", flat=True)):
        sessions.filter(pk=key).update(session_key=hashlib.sha256(key.encode()).hexdigest()[:40])


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0006_language"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Whereabouts",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
            ],
        ),
        migrations.AddField(
            model_name="account",
            name="mark",
            field=models.CharField(db_default="", default=campaign.models.new_code, max_length=32),
        ),
        migrations.AddField(
            model_name="campaign",
            name="folder",
            field=models.CharField(
                db_default="", default=campaign.models.this_folder, max_length=32
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="mark",
            field=models.CharField(db_default="", default=campaign.models.new_code, max_length=32),
        ),
        migrations.AddField(
            model_name="seat",
            name="must_check_people",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="mark",
            field=models.CharField(db_default="", default=campaign.models.new_code, max_length=32),
        ),
        migrations.RunPython(hide_session_keys),
    ]
