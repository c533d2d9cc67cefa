"""The clock in the API and the campaign file."""

import json

import pytest
from django.test import Client

from rules.refusal import Refusal
from sheets.api import tokens
from sheets.api.actions import make_token
from sheets.files.audit import differences
from sheets.models import Timer
from tests.sheets.clock.moving import let_pass, start
from tests.sheets.files.test_campaign_file import exported, imported
from tests.sheets.training.school import School


@pytest.fixture
def school(db):
    school = School()
    let_pass(school, 2, healing=1, upkeep=5)
    school.start()
    school.post(school.owner, "seek", school.wren, skill="Swim")
    let_pass(school, 15)
    start(school, "Torch", 6, whose=school.wren)
    start(school, "Rations", 3, "days")
    start(school, "Flare", 1)
    start(school, "Wandering check", 2, secret=True, repeats="on")
    let_pass(school, 3, "turns")
    return school


def test_the_api_reads_the_clock_and_gives_secret_timers_only_with_secrets(school):
    rations = {"name": "Rations", "left": 3, "unit": "days", "repeats": False, "secret": False}
    check = {"name": "Wandering check", "left": 1, "unit": "turns", "repeats": True, "secret": True}
    school.act(make_token, "Plain", secret := tokens.new())
    plain, bot = Client(headers={"Authorization": f"Bearer {secret}"}), school.bot(school.owner)
    for client, known in (school.bot(school.gm), [check]), (plain, []), (bot, []):
        read = client.get(school.url("api:campaign")).json()
        assert (read["day"], read["turn"], read["timers"]) == (18, 3, [rations, *known])
    sheet = bot.get(school.url("api:character", school.wren)).json()
    assert [(timer["name"], timer["left"]) for timer in sheet["timers"]] == [("Torch", 3)]
    weeks = {"weeks": 4, "weeks_done": 0, "weeks_due": 2}
    assert sheet["course"] == {"skill": "Climb", "teacher": "Ash", **weeks}
    log = bot.get(school.url("api:entries"), {"after": 0}).json()["entries"]
    assert [entry["day"] for entry in log if entry["kind"] == "clock"] == [3, 18, 18]


def test_the_campaign_file_brings_it_all_back(school):
    first = exported(school.campaign)
    back = imported(first).campaign
    assert exported(back) == first
    assert (back.time, back.healing, back.upkeep) == ((18, 3), 1, 5)
    assert (back.courses.get().began, back.seekings.get().skill) == (3, "Swim")
    assert Timer.with_secrets.get(campaign=back, is_secret=True).name == "Wandering check"
    assert not list(differences(back))


def test_a_file_whose_times_disagree_is_refused(school):
    whole = exported(school.campaign)
    for spoil, why in [
        (lambda file: file["timers"][0].update(day=19), "later than the clock"),
        (lambda file: file["courses"][0].update(began=19), "later than the clock"),
        (lambda file: file["timers"][0].update(is_secret=True), "the GM’s alone"),
        (lambda file: file["campaign"].update(day=19), "does not lead there"),
    ]:
        spoil(file := json.loads(whole))
        with pytest.raises(Refusal, match=why):
            imported(json.dumps(file).encode())
