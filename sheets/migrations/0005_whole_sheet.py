import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0004_name_owners"),
        ("sheets", "0004_undone_unseen_former"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="colour",
            field=models.CharField(
                choices=[
                    ("teal", "Teal"),
                    ("rust", "Rust"),
                    ("plum", "Plum"),
                    ("moss", "Moss"),
                    ("blue", "Blue"),
                    ("rose", "Rose"),
                    ("oak", "Oak"),
                    ("slate", "Slate"),
                ],
                default="teal",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="character",
            name="portrait_mark",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="character",
            name="private_notes",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="character",
            name="xp_mark",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="PartySheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("gear", models.TextField(blank=True)),
                ("coin", models.PositiveIntegerField(default=0)),
                ("gm_lines", models.TextField(blank=True)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="party_sheet",
                        to="campaign.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("image", models.BinaryField()),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="portrait",
                        to="sheets.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SheetField",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("group", models.CharField(blank=True, max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("number", "A number"),
                            ("text", "A short text"),
                            ("over", "A check: roll at or over the number"),
                            ("under", "A check: roll at or under the number"),
                        ],
                        default="number",
                        max_length=10,
                    ),
                ),
                ("dice", models.CharField(blank=True, max_length=60)),
                ("pinned", models.BooleanField(default=False)),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheet_fields",
                        to="campaign.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="FieldValue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=60)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="field_values",
                        to="sheets.character",
                    ),
                ),
                (
                    "field",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="field_values",
                        to="sheets.sheetfield",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("character", "field"), name="one_value_per_field"
                    )
                ],
            },
        ),
    ]
