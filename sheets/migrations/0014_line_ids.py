from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0013_ticks"),
    ]

    operations = [
        migrations.AddField(
            model_name="character",
            name="gear_ids",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="partysheet",
            name="gear_ids",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
        migrations.AddField(
            model_name="partysheet",
            name="gm_lines_ids",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
