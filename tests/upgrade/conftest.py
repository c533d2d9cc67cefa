"""These tests know Skillbook only from outside, so that no change inside can excuse them."""

from contextlib import ExitStack
from functools import cache

import pytest

from tests.upgrade.clients import serving
from tests.upgrade.release import ENGINES, FIRST, SOURCES
from tests.upgrade.tables import Table


@pytest.fixture(scope="package")
def sites(tmp_path_factory):
    """Starts each site once. They are shared, so leave the stored campaigns as they are."""
    with ExitStack() as stack:

        @cache
        def site_of(release, source):
            return stack.enter_context(serving(release, source, tmp_path_factory.mktemp("data")))

        yield site_of


@pytest.fixture
def release():
    """A test of another release, or of each, has this as a parameter."""
    return FIRST


@pytest.fixture(params=ENGINES)
def site(request, sites, release):
    """The release's database, upgraded."""
    return sites(release, request.param)


@pytest.fixture(params=SOURCES)
def upgraded(request, sites, release):
    """The same, and also its backup, restored."""
    return sites(release, request.param)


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
