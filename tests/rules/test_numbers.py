import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.numbers import is_change, read_number
from rules.refusal import Refusal

EVERYWHERE = {
    **dict.fromkeys(["1000", "1,000", "1 000", "1\u202f000", "1’000", "١٠٠٠", "１０００"], 1000),
    "2 840": 2840,
    "+30 gp": 30,
    "30GP": 30,
    "$1,200.00": 1200,
    "-£5": -5,
    "120 €": 120,
    "300+150": 450,
    "+10+5": 15,
    " - 3 ": -3,
    "−2": -2,
    "–2": -2,
    "+2": 2,
    "0": 0,
    "007": 7,
    "12.00": 12,
    "1.234.567": 1234567,
    "1.801,00": 1801,
    "1,801.00 xp": 1801,
    "३": 3,
}


@pytest.mark.parametrize("in_cell", [False, True])
def test_what_people_type(in_cell):
    assert {text: read_number(text, in_cell=in_cell) for text in EVERYWHERE} == EVERYWHERE


@pytest.mark.parametrize(
    ("text", "number", "cause"),
    [("1.000", 1000, "thousands or a fraction"), ("0-2", -2, "a range")],
)
def test_what_a_form_reads_and_a_cell_refuses(text, number, cause):
    assert read_number(text) == number
    with pytest.raises(Refusal, match=cause):
        read_number(text, in_cell=True)


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["2,5", "2.5", "0.500", "1,00,0", "10+2,5", "1,000.000"], "could be a fraction"),
        (
            ["", "-", "3+", "--3", "three", "2 5", "1d6", "30 sp", "1$200", "$1.50", "1e3", "²"],
            "is not a number",
        ),
        (["9" * 41], "too long"),
    ],
)
def test_what_is_refused_says_why(texts, cause):
    for text in texts:
        with pytest.raises(Refusal, match=cause):
            read_number(text)


@given(st.lists(st.integers(-(10**8), 10**8), min_size=1, max_size=3), st.sampled_from(", .'"))
def test_any_sum_with_any_thousands_mark(numbers, mark):
    text = "".join(f"{number:+,}".replace(",", mark) for number in numbers)
    assert is_change(text)
    assert read_number(text) == sum(numbers)
