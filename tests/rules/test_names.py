import pytest

from rules.names import by_name, fold, near_miss, pick, twins

STRAIGHT, CURLY = "Thieves' Cant", "Thieves’ Cant"


def test_case_spacing_and_the_shape_of_quotes_and_dashes_make_no_difference():
    assert fold(" THIEVES’\u00a0 can\u200bt ") == fold(STRAIGHT)
    assert fold("“Lucky” Half–Elf") == fold('"lucky" half-elf')
    assert fold("E\u0301quitation") == fold("équitation") != fold("equitation")


def test_of_twins_the_exact_spelling_wins():
    assert pick(CURLY, ["Climb", STRAIGHT]) == STRAIGHT
    assert [pick(name.upper(), [STRAIGHT, CURLY]) for name in (CURLY, STRAIGHT)] == [
        CURLY,
        STRAIGHT,
    ]
    assert pick("Cant", [STRAIGHT]) is None
    assert twins(["Climb", STRAIGHT, CURLY]) == [[STRAIGHT, CURLY]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    {
        "Clmb": "Climb",
        "climbing": "Climb",
        "Cilmb": "Climb",
        "Swimming": "Swim",
        "Siwm": "Swim",
        "Swin": "Swim",
        "Climb +1": "Climb",
        "Swim x5": "Swim",
        "Hard Climb": "Climb",
        "Locks": "Open Locks",
        "Lore 1 -2": "Lore 1",
        "Open-Locks": "Open Locks",
        "equitation": "Équitation",
        "Плаванье": "Плавание",
        **dict.fromkeys(["Hide", "Lore 2", "Swim Underwater", "Open Doors", "Juggle", "?"]),
    }.items(),
)
def test_a_near_miss(typed, meant):
    known = ["Climb", "Swim", "Ride", "Open Locks", "Équitation", "Lore 1", "Плавание", "!"]
    assert near_miss(typed, known) == meant


def test_names_sort_as_in_a_dictionary():
    names = ["Équitation", "Klettern", "Lore 2", "lore 10", "Łucznictwo", "Überleben", "Zechen"]
    names += ["Бег", "Верховая езда", "Готовка"]
    assert by_name(reversed(names)) == names
