import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0008_between_evenings"),
    ]

    operations = [
        migrations.CreateModel(
            name="FormerText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("private_notes", "Private Notes"),
                            ("set_aside", "Set Aside"),
                            ("gm_lines", "Gm Lines"),
                            ("mentor_notes", "Mentor Notes"),
                            ("write_up", "Write Up"),
                            ("note", "Note"),
                        ],
                        max_length=13,
                    ),
                ),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_texts",
                        to="campaign.campaign",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_texts",
                        to="campaign.seat",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_texts",
                        to="sheets.character",
                    ),
                ),
                (
                    "mentor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_texts",
                        to="sheets.mentor",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_texts",
                        to="sheets.entry",
                    ),
                ),
                (
                    "game_session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_texts",
                        to="sheets.gamesession",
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
