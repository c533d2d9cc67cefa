"""Copying a character from paper, and changing what is on its sheet."""

import pytest

from sheets.models import Character
from tests.table import everything, form_data, fresh, text


def row(table, skill):
    return f"skill-{table.campaign.skills.get(name=skill).pk}"


def opened(table, seat, route):
    return form_data(table.get(seat, route, table.wren))


def change(table, counter, amount, **data):
    data.setdefault("way", "=" if amount[:1].isdigit() else "")
    return table.post(table.owner, "change-counter", table.wren, counter, amount=amount, **data)


@pytest.mark.parametrize(
    ("system", "typed", "labels"),
    [
        ("table", ("novice ver", "d12"), ("NOVICE+VER", "EXPERT")),
        ("pips", ("4 + 2", "7/12"), ("4+2", "7")),
    ],
)
def test_copy_from_paper_takes_a_whole_sheet_on_one_page(request, system, typed, labels):
    table = request.getfixturevalue(system)
    skills = {row(table, "Climb"): typed[0], "other-1": "Juggle", "other-1-value": typed[1]}
    response = table.post(
        table.other, "copy-from-paper", name="Moss", level="3", hp="7", coin="40", **skills
    )
    moss = Character.objects.get(name="Moss")
    assert response.url == moss.get_absolute_url()
    assert (moss.seat, moss.level, moss.hp, moss.hp_max, moss.coin) == (table.other, 3, 7, 7, 40)
    assert (table.sheet(moss)["Climb"], table.sheet(moss)["Juggle"]) == labels


@pytest.mark.on_postgresql
@pytest.mark.parametrize(
    ("bad", "field"),
    [
        ({"name": "wREN"}, "name"),
        ({"level": "0"}, "level"),
        ({"xp": "9" * 30}, "xp"),
        ({"other-1": "Juggle", "other-1-value": "NOVICE+X"}, "other-1-value"),
        ({"other-1-value": "NOVICE"}, "other-1"),
        ({"other-1": "Juggle", "other-2": "juggle"}, "other-2"),
    ],
)
def test_a_slip_on_the_paper_page_loses_nothing_typed(table, bad, field):
    before = everything()
    response = table.post(table.other, "copy-from-paper", **{"name": "Moss", "gear": "Awl"} | bad)
    assert list(response.context["form"].errors) == [field]
    assert "Awl" in text(response)
    assert everything() == before


def test_only_the_gm_makes_a_character_for_somebody_else_or_nobody(table):
    table.post(table.gm, "copy-from-paper", name="Mule", seat="")
    table.post(table.other, "copy-from-paper", name="Moss", seat=table.owner.pk)
    players = dict(Character.objects.values_list("name", "seat"))
    assert (players["Mule"], players["Moss"]) == (None, table.other.pk)


@pytest.mark.parametrize(
    ("counter", "typed", "becomes"),
    [("hp", "-3", 6), ("hp", "− 12", -3), ("hp", "4", 4), ("xp", "+1,250", 1250), ("coin", "7", 7)],
)
def test_a_counter_changes_by_what_is_typed(table, counter, typed, becomes):
    change(table, counter, typed)
    assert getattr(fresh(table.wren), counter) == becomes
    assert len(table.entries("counter")) == 1


@pytest.mark.parametrize("typed", ["", "lots", "-1", "1.5", "3/4", "+9999999999"])
def test_an_impossible_amount_is_shown_back(table, typed):
    before = everything()
    assert list(change(table, "coin", typed).context["form"].errors) == ["amount"]
    assert everything() == before


def test_changes_add_up_but_a_total_never_silently_replaces_one(table):
    for _ in range(2):
        change(table, "hp", "-2", seen="9/11")
    refused = change(table, "hp", "12/14", seen="9/11")
    assert "It has just become 5/11" in text(refused)
    change(table, "hp", "12/14", seen=form_data(refused)["seen"])
    assert (fresh(table.wren).hp, fresh(table.wren).hp_max) == (12, 14)


def test_two_people_editing_different_fields_both_count(table):
    players, gms = (opened(table, seat, "edit-character") for seat in (table.owner, table.gm))
    table.post(table.gm, "edit-character", table.wren, **gms | {"notes": "Cursed"})
    table.post(table.owner, "edit-character", table.wren, **players | {"gear": "Rope\r\nAwl"})
    wren = fresh(table.wren)
    assert (wren.notes, wren.gear, wren.seat) == ("Cursed", "Rope\nAwl", table.owner)


def test_two_people_editing_one_field_see_both_before_one_wins(table):
    players, gms = (opened(table, seat, "edit-character") for seat in (table.owner, table.gm))
    table.post(table.gm, "edit-character", table.wren, **gms | {"gear": "Axe <2\n5 nails"})
    refused = table.post(table.owner, "edit-character", table.wren, **players | {"gear": "Awl"})
    assert "It now says: “Axe &lt;2<br>5 nails”" in refused.text
    assert fresh(table.wren).gear == "Axe <2\n5 nails"
    table.post(table.owner, "edit-character", table.wren, **form_data(refused))
    assert fresh(table.wren).gear == "Awl"


@pytest.mark.parametrize("route", ["edit-character", "correct"])
def test_a_form_saved_untouched_logs_nothing(table, route):
    before = table.entries()
    saved = table.post(table.gm, route, table.wren, **opened(table, table.gm, route))
    assert saved.status_code == 302
    assert table.entries() == before


def test_a_character_is_handed_over_but_a_player_cannot_tick_thief(table):
    data = opened(table, table.owner, "edit-character") | {"seat": table.other.pk, "thief": "on"}
    table.post(table.owner, "edit-character", table.wren, **data)
    assert not fresh(table.wren).thief
    assert table.post(table.owner, "roll", table.wren, skill="Climb").status_code == 403
    assert table.post(table.other, "roll", table.wren, skill="Climb").status_code == 302


@pytest.mark.parametrize("status", ["retired", "dead"])
def test_a_character_out_of_play_rolls_only_once_brought_back(table, status):
    table.post(table.owner, "set-status", table.wren, status=status)
    assert f"Wren is {status}" in text(table.post(table.owner, "roll", table.wren, skill="Climb"))
    table.post(table.owner, "set-status", table.wren, status="active")
    assert table.post(table.owner, "roll", table.wren, skill="Climb").status_code == 302


def test_a_correction_is_logged_and_spares_a_letter_earned_meanwhile(table):
    data = opened(table, table.gm, "correct") | {row(table, "Search"): "expert", "why": "misread"}
    table.roll("Climb", 6, 6)
    table.post(table.gm, "correct", table.wren, **data)
    assert table.sheet() == {"Climb": "ROOKIE+N", "Search": "EXPERT"}
    assert "misread" in text(table.get(table.other, "history"))


def test_a_correction_never_silently_replaces_a_letter_earned_meanwhile(table):
    data = opened(table, table.gm, "correct") | {row(table, "Climb"): "expert"}
    table.roll("Climb", 6, 6)
    assert "It now says: “ROOKIE+N”" in text(table.post(table.gm, "correct", table.wren, **data))
    assert table.sheet()["Climb"] == "ROOKIE+N"


def test_a_correction_takes_an_emptied_skill_off_the_sheet(table):
    table.roll("Clmb", 6, 6)
    data = opened(table, table.gm, "correct") | {row(table, "Clmb"): ""}
    table.post(table.gm, "correct", table.wren, **data)
    assert "Clmb" not in table.sheet()


def test_a_correction_never_silently_replaces_a_skill_first_tried_meanwhile(table):
    data = opened(table, table.gm, "correct") | {"other-1": "Juggle", "other-1-value": "expert"}
    table.roll("Juggle", 6, 6)
    refused = table.post(table.gm, "correct", table.wren, **data)
    assert "Juggle is on this page twice" in text(refused)
    shown = {field.name: field.value() or "" for field in refused.context["form"]}
    assert table.post(table.gm, "correct", table.wren, **shown | {"other-1": "Swim"}).url
    assert table.sheet()["Juggle"] == "ROOKIE+N"
