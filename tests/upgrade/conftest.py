"""These tests know Skillbook only from outside, so that no change inside can excuse them."""

import pytest

from tests.upgrade.clients import serving
from tests.upgrade.release import ENGINES, released_database
from tests.upgrade.tables import Table


@pytest.fixture(scope="package", params=ENGINES)
def site(request, tmp_path_factory):
    """The release's database, upgraded. It is shared, so leave its three campaigns as they are."""
    data = tmp_path_factory.mktemp("data")
    with released_database(request.param, data) as database, serving(database) as running:
        yield running


def seated(site, system):
    table = Table.found(site, system, skills="Climb\nSearch")
    site.player.submit(table.invitation(), name="Olive")
    sheet = {"name": "Wren", "thief": "on", "xp": 150, "hp": 9, "hp_max": 11, "coin": 50}
    site.player.submit(f"{table.url}/characters/paper/", sheet)
    return table


@pytest.fixture
def letters(site):
    """A new campaign, in which the player has Wren, an untrained Thief."""
    return seated(site, "letters")


@pytest.fixture
def pips(site):
    return seated(site, "pips")
