"""The demo opens with something to do."""

import pytest

from sheets.demo.samples import ENTRIES, add_samples
from sheets.screens.alerts import alerts_for
from tests.table import fresh


@pytest.mark.parametrize("entries", [70, pytest.param(ENTRIES, marks=pytest.mark.slow)])
def test_the_player_has_a_week_due_and_the_gm_a_request_and_a_seeking(db, entries):
    gm, player = (alerts_for(fresh(seat)) for seat in add_samples(None, entries))
    [course] = player.due
    assert course.student.coin >= course.fee
    assert (len(gm.requests), len(gm.seekings)) == (1, 1)
