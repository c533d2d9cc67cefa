"""A replayed fixture is the one that was made."""

import pytest
from django.db import transaction
from django.utils import timezone

from tests.replaying import replayed
from tests.table import Table, everything


@pytest.mark.on_postgresql
def test_the_rows_come_again_and_a_second_table_is_a_new_one(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    with transaction.atomic():
        made, rows = replayed(Table), everything()
        made.roll("Climb", 2)
        transaction.set_rollback(True)
    again = replayed(Table)
    assert everything() == rows
    assert again.wren == made.wren
    assert again.wren is not made.wren
    assert replayed(Table).campaign.join_code != again.campaign.join_code
