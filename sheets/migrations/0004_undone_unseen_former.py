import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0003_fold_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="undone",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="course",
            name="unseen",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.CreateModel(
            name="FormerSession",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "into",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_sessions",
                        to="sheets.gamesession",
                    ),
                ),
            ],
        ),
    ]
