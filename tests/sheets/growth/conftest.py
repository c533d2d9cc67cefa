import pytest

from tests.table import Table


@pytest.fixture
def table(db):
    table = Table("ticks", ["Climb 20", "Search 25", "Standing 10 never ticks"], wren=False)
    table.wren = table.character("Wren", {"Climb": "45"}, seat=table.owner, hp=9, hp_max=11)
    return table
