import pytest

from campaign.compiled import compiled
from campaign.models import Seat
from tests.table import Table


def seats_named(campaign, name, *, gm):
    found = Seat.objects.filter(campaign=campaign, is_gm=gm).exclude(name=name)
    return found.select_related("campaign").order_by("pk")


def test_a_compiled_query_answers_as_the_plain_one_does(table):
    quick, other = compiled(seats_named), Table("pips", base_pips=3)
    for campaign in (table.campaign.pk, other.campaign.pk, 0):
        for name in ("Olive", "%s' OR 1=1 --", "2000000001"):
            for gm in (False, True):
                assert quick(campaign, name, gm=gm) == list(seats_named(campaign, name, gm=gm))
    assert quick(other.campaign.pk, "", gm=True)[0].campaign.house_rules == {"base_pips": 3}


def test_an_argument_that_is_not_passed_straight_on_is_caught(db):
    with pytest.raises(AssertionError, match="altered"):
        compiled(lambda pk: Seat.objects.filter(pk=pk + 1))(1)
