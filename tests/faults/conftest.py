import pytest

from tests.browser.conftest import browser, devices, launch  # noqa: F401
from tests.faults.game import Game, describe
from tests.faults.postgresql import Cluster


@pytest.fixture
def game(server, table):
    """On whichever database the suite runs on."""
    return Game(server, **describe(table))


@pytest.fixture(scope="session")
def cluster():
    with Cluster() as made:
        yield made


@pytest.fixture
def postgres(cluster):
    """It is running at the start of each test."""
    cluster.start()
    return cluster
