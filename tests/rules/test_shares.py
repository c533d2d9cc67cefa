from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.shares import HALVES, Claim, divide, portions


def test_the_rulebooks_example():
    assert divide(1000, ["full", "full", "full", "half"]) == [286, 286, 285, 143]


def test_a_bonus_is_on_ones_own_xp_alone_and_rounded_down():
    claims = [Claim("full", 10), Claim("half", 5), Claim("none", 10)]
    assert portions(claims, 100, 9, split=True) == [(73, 6), (34, 3), (0, 0)]
    assert portions(claims, 19, 9, split=False) == [(20, 9), (19, 9), (20, 9)]


def test_somebody_must_take_a_share():
    with pytest.raises(Refusal, match=r"Nobody .* takes a share"):
        divide(5, ["none"])


@given(
    st.integers(0, 10**9),
    st.lists(st.sampled_from(list(HALVES)), max_size=30).filter(lambda s: set(s) - {"none"}),
)
def test_the_parts_add_up_and_each_is_within_one_of_its_due(amount, shares):
    parts, total = divide(amount, shares), sum(map(HALVES.get, shares))
    assert sum(parts) == amount
    for part, share in zip(parts, shares, strict=True):
        assert abs(part - Fraction(amount * HALVES[share], total)) < 1
