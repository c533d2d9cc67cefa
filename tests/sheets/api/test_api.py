"""The API, as a program uses it. Who may use which address is in tests/routes.py."""

from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import httpx
import pytest
from django.db import OperationalError
from django.test import Client
from django.utils import translation

from campaign import limits
from campaign.models import Campaign
from rules import notation
from sheets.api import queries
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.models import Counter
from sheets.rolling.actions import calls, rolls
from tests.table import Table, everything, fresh


def roll(table, bot, body, key=None, character=None):
    url = table.url("api:roll", character or table.wren)
    headers = {} if key is None else {"Idempotency-Key": key}
    return bot.post(url, body, "application/json", headers=headers)


def log(table, bot, after=0):
    return bot.get(table.url("api:entries"), {"after": after}).json()


def test_the_addresses_and_keys_are_as_published(table):
    table.act(editing.edit, table.wren, gear="Rope", private_notes="A spy", scores={"STR": 9})
    bot, base = table.bot(table.owner), f"/api/v1/campaigns/{table.campaign.pk}"
    assert bot.get(base).json() == {
        "id": table.campaign.pk,
        "name": "The Test Road",
        "system": "letters",
        "language": "en",
        "playing": False,
        "last_entry": table.entries()[-1].number,
        "day": 1,
        "turn": 0,
        "timers": [],
        "seat": {"name": "Olive", "is_gm": False},
    }
    wren = {
        "id": table.wren.pk,
        "name": "Wren",
        "player": "Olive",
        "status": "active",
        "class_name": "",
        "level": 1,
        "xp": 0,
        "hp": 9,
        "hp_max": 11,
        "coin": 0,
        "may_roll": True,
    }
    assert bot.get(f"{base}/characters").json() == [wren]
    untrained = {"rating": "ROOKIE", "dice": "d6", "chance": pytest.approx(1 / 3), "ticked": False}
    assert bot.get(f"{base}/characters/{table.wren.pk}").json() == wren | {
        "background": "",
        "scores": {"STR": 9},
        "fields": [],
        "gear": "Rope",
        "notes": "",
        "skills": [{"name": name, **untrained} for name in ("Climb", "Search")],
        "timers": [],
        "course": None,
        "may_grow": False,
        "private_notes": "A spy",
    }
    assert Client().get("/api/v1/openapi.json").json()["paths"].keys() == {
        "/api/v1/campaigns/{campaign_id}" + rest
        for one in ["/characters/{character_id}"]
        for rest in ("", "/characters", one, f"{one}/rolls", "/entries")
    }


def test_entries_have_typed_fields(pips):
    bot, before = pips.bot(pips.other), fresh(pips.campaign).last_entry
    climb = pips.roll("Climb", 1)
    pips.act(roll_dice, pips.wren, notation.read("2d6kh1+1 >= 6 Axe"), dice=[2, 5])
    pips.act(editing.set_counters, pips.wren, {Counter.HP: 4})
    pips.undo(climb)
    skill, dice, wound, undo = log(pips, bot, before)["entries"]
    assert skill == {
        "number": climb.number,
        "kind": "roll",
        "at": skill["at"],
        "day": 1,
        "by": "Gail",
        "character_id": pips.wren.pk,
        "character": "Wren",
        "skill": "Climb",
        "text": "Wren: Climb [1] Success earned 1 tally",
        "roll": {
            "dice": "d12",
            "label": "",
            "faces": [1],
            "dropped": [],
            "again": [],
            "modifier": 0,
            "edge": 0,
            "degree": None,
            "total": None,
            "target": None,
            "success": True,
            "real": True,
        },
        "skill_changes": [{"character": "Wren", "skill": "Climb", "before": "1", "after": "1+1"}],
        "tick_changes": [],
        "counter_changes": [],
        "milestone": False,
        "practice": False,
        "sealed": False,
        "undone": True,
        "undoes": None,
        "reveals": None,
    }
    fell = {"label": "Axe", "faces": [5], "dropped": [2], "total": 6, "success": True}
    assert dice["roll"].items() >= fell.items()
    assert wound["counter_changes"] == [
        {"character": "Wren", "counter": "hp", "before": 9, "after": 4}
    ]
    assert undo["undoes"] == climb.number


def test_paging_gives_each_entry_once_and_tells_nothing_of_a_secret_one(db, monkeypatch):
    monkeypatch.setattr(limits, "API_PAGE", 2)
    table = Table(announce_sealed=False)
    shown = [entry.number for entry in table.entries()]
    for _ in range(3):
        shown.append(table.roll("Climb", 2).number)
        hidden = [table.roll("Search", 2, sealed=True) for _ in range(3)]
    bot, seen, page = table.bot(table.owner), [], {"has_more": True, "next_after": 0}
    while page["has_more"]:
        page = log(table, bot, page["next_after"])
        assert 0 < len(page["entries"]) <= 2
        seen += [entry["number"] for entry in page["entries"]]
    assert seen == shown
    assert bot.get(table.url("api:campaign")).json()["last_entry"] == shown[-1]
    assert log(table, bot, shown[-1]) == page | {"entries": []}
    table.act(rolls.reveal, hidden[0])
    assert log(table, bot, shown[-1])["entries"][-1]["reveals"] == hidden[0].number


def test_only_the_gm_sees_seals_private_notes_and_hidden_odds(db):
    table = Table(show_odds=False)
    table.act(editing.edit, table.wren, private_notes="A spy")
    table.roll("Climb", 2, sealed=True)
    for seat in table.gm, table.other:
        bot = table.bot(seat)
        entry = log(table, bot)["entries"][-1]
        sheet = bot.get(table.url("api:character", table.wren)).json()
        secrets = entry["roll"], entry["sealed"], sheet["private_notes"], "Fail" in entry["text"]
        assert {*map(bool, secrets), sheet["skills"][0]["chance"] is not None} == {seat.is_gm}


def test_a_roll_is_the_sheets_roll(table):
    bot = table.bot(table.owner)
    table.act(calls.call, [table.wren], "Climb", ask=True, modifier=2)
    answer = roll(table, bot, {"skill": " climb "}).json()
    assert (answer["skill"], answer["by"], answer["roll"]["modifier"]) == ("Climb", "Olive", 2)
    assert answer == log(table, bot)["entries"][-1]
    assert not fresh(table.wren).called
    for name in "dice", "skill", "dice":
        assert roll(table, bot, {name: "2d6+20"}).json()["roll"]["total"] >= 22
    assert len(table.entries("dice")) == 3


def test_only_sentences_are_in_the_campaigns_language(table):
    Campaign.objects.update(language="es")
    bot = table.bot(table.owner)
    bot.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    answer = roll(table, bot, {"dice": "d6 >= 1"}).json()
    with translation.override("es"):
        success = translation.gettext("Success")
    assert success != "Success"
    assert success in answer["text"]
    assert (answer["kind"], answer["roll"]["dice"]) == ("dice", "d6 ≥ 1")


def test_a_repeated_key_gives_the_first_answer_whatever_has_happened_since(table):
    bot, other = table.bot(table.owner), table.character("Moss", seat=table.owner)
    first = roll(table, bot, {"skill": "Climb"}, "1")
    table.undo(table.entries("roll")[0])
    table.act(editing.set_status, table.wren, "dead")
    before = everything()
    again = roll(table, bot, '{ "skill":"Climb" }', "1")
    assert (again.status_code, again.content) == (201, first.content)
    for body, whose in ({"skill": "Search"}, table.wren), ({"skill": "Climb"}, other):
        refused = roll(table, bot, body, "1", whose)
        assert refused.status_code == 409
        assert "used for another roll" in refused.json()["detail"]
    assert "Wren is dead" in roll(table, bot, {"skill": "Climb"}, "2").json()["detail"]
    assert everything() == before
    assert roll(table, table.bot(table.gm), {"dice": "d6"}, "1", other).status_code == 201


def test_two_tokens_of_one_seat_have_keys_of_their_own(table):
    bots = table.bot(table.owner), table.bot(table.owner)
    first, again = ([roll(table, bot, {"dice": "d6"}, "1").json() for bot in bots] for _ in "12")
    assert [each["number"] for each in first] == [e.number for e in table.entries("dice")]
    assert again == first


def test_a_receipt_from_when_a_seats_tokens_shared_their_keys_answers_any_of_them(table):
    def hashed(said):
        return sha256(repr(said).encode()).hexdigest()[:32]

    table.owner.receipts.create(
        key=f"#{hashed('1')}", digest=hashed((table.wren.pk, "Climb", "")), location='{"number": 7}'
    )
    for bot in table.bot(table.owner), table.bot(table.owner):
        assert roll(table, bot, {"skill": "Climb"}, "1").json() == {"number": 7}
        assert roll(table, bot, {"skill": "Search"}, "1").status_code == 409
    assert not table.entries("roll")


def test_a_near_miss_makes_no_skill_unless_it_is_said_to_be_new(table):
    bot = table.bot(table.owner)
    before = everything()
    refused = roll(table, bot, {"skill": "Climbb"}, "1")
    assert refused.status_code == 422
    assert "“Climb”" in refused.json()["detail"]
    assert everything() == before
    assert roll(table, bot, {"skill": "Climbb", "new": True}, "1").status_code == 201
    table.act(calls.call, [table.wren], "Searching", ask=True)
    for skill in "Climbb", "Swim", "searching":
        assert roll(table, bot, {"skill": skill}).status_code == 201
    assert list(table.sheet()) == ["Climb", "Climbb", "Search", "Searching", "Swim"]


@pytest.mark.on_postgresql
@pytest.mark.slow
def test_one_key_sent_many_times_at_once_rolls_once(server):
    table = Table()
    headers = {"Authorization": table.bot(table.owner).defaults["HTTP_AUTHORIZATION"]}
    url = server.url + table.url("api:roll", table.wren)

    def send(_):
        sent = headers | {"Idempotency-Key": "once"}
        response = httpx.post(
            url, json={"dice": "9d100"}, headers=sent, timeout=60, trust_env=False
        )
        return response.status_code, response.text

    with ThreadPoolExecutor(6) as pool:
        [(status, _)] = set(pool.map(send, range(6)))
    assert (status, len(table.entries("dice"))) == (201, 1)


def test_bad_input_is_told_why_and_changes_nothing(table):
    bot = table.bot(table.owner)
    before = everything()
    for body, status, why in [
        ("{", 400, "Cannot parse"),
        ("", 422, "required"),
        ("[]", 422, "body"),
        ({}, 422, "Send either"),
        ({"skill": "Climb", "dice": "d6"}, 422, "Send either"),
        ({"skill": "Climb", "sealed": True}, 422, "sealed: Extra"),
        ({"skill": 7}, 422, "skill: "),
        ({"skill": " "}, 422, "Type the name"),
        ({"skill": "a\0b"}, 422, "Null"),
        ({"skill": "\ud800"}, 422, "skill: "),
        ({"skill": "x" * 61}, 422, "60"),
        ({"dice": "99d6"}, 422, "40"),
    ]:
        response = roll(table, bot, body)
        assert (response.status_code, why in response.json()["detail"]) == (status, True), body
    for key in "", "k" * 256:
        assert "Idempotency-Key" in roll(table, bot, {"dice": "d6"}, key).json()["detail"]
    for after in "-1", "x", 2**63:
        assert log(table, bot, after)["detail"].startswith("after: ")
    assert bot.delete(table.url("api:campaign")).json() == {"detail": "Use GET here."}
    assert "no such address" in bot.get(table.url("api:campaign") + "/").json()["detail"]
    assert everything() == before


def test_an_outage_is_json_too(table, monkeypatch):
    def fail(seat):
        raise OperationalError

    bot = table.bot(table.owner)
    bot.raise_request_exception = False
    monkeypatch.setattr(queries, "campaign", fail)
    response = bot.get(table.url("api:campaign"))
    assert (response.status_code, "Try again" in response.json()["detail"]) == (503, True)


def test_a_runaway_bot_is_slowed_and_its_players_phone_is_not(table, monkeypatch):
    monkeypatch.setattr(limits, "WRITES", limits.Rate(2, 1))
    answers = [roll(table, table.bot(table.owner), {"dice": "d6"}) for _ in range(3)]
    assert [each.status_code for each in answers] == [201, 201, 429]
    assert answers[-1]["Retry-After"] == "60"
    assert "too many" in answers[-1].json()["detail"]
    assert table.post(table.owner, "roll", table.wren, skill="Climb").status_code == 302


def test_an_overlay_on_another_site_needs_no_csrf_and_a_token_opens_no_page(table):
    headers = {
        "Origin": "null",
        "Authorization": table.bot(table.gm).defaults["HTTP_AUTHORIZATION"],
    }
    overlay = Client(enforce_csrf_checks=True, headers=headers)
    asked = Client().options(table.url("api:roll", table.wren))
    assert asked.status_code == 204
    assert "Idempotency-Key" in asked["Access-Control-Allow-Headers"]
    response = roll(table, overlay, {"dice": "d6"})
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (201, "*")
    assert not response.cookies
    assert overlay.get(table.url("party")).status_code == 404
