import pytest

from tests.browser.conftest import browser, devices  # noqa: F401
from tests.faults.game import Game, describe


@pytest.fixture
def game(server, table):
    """On whichever database the suite runs on."""
    return Game(server, **describe(table))
