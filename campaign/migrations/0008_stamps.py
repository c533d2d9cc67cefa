from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0007_ways_in"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="stamps",
            field=models.JSONField(blank=True, db_default={}, default=dict),
        ),
    ]
