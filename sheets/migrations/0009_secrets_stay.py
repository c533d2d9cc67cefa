import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0008_between_evenings"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerNotes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_notes",
                        to="sheets.character",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_notes",
                        to="campaign.seat",
                    ),
                ),
            ],
        ),
        migrations.AddField("webhook", "thread_id", models.CharField(blank=True, max_length=20)),
        # The tokens that are stored already keep both rights. A new one starts with neither.
        migrations.AddField("token", "may_roll", models.BooleanField(default=True)),
        migrations.AddField("token", "sees_secrets", models.BooleanField(default=True)),
        migrations.AlterField("token", "may_roll", models.BooleanField(default=False)),
        migrations.AlterField("token", "sees_secrets", models.BooleanField(default=False)),
    ]
