from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_owners(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """The earliest GM still seated or, where nobody has taken a GM's seat yet, the earliest."""
    seats = apps.get_model("campaign", "Seat").objects.using(schema_editor.connection.alias)
    owners: dict[int, int] = {}
    gms = seats.filter(is_gm=True, retired=False)
    for seat in sorted(gms, key=lambda gm: (gm.account_id is None, gm.pk)):
        owners.setdefault(seat.campaign_id, seat.pk)
    for pk in owners.values():
        seats.filter(pk=pk).update(is_owner=True)


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0003_owners_and_ways_back"),
    ]

    operations = [
        migrations.RunPython(name_owners, migrations.RunPython.noop),
    ]
