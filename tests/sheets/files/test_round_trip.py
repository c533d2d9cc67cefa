"""Whatever exports, imports, and an import that fails says so."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaign import limits
from campaign.models import Account, Campaign, Seat
from rules.refusal import Refusal
from sheets.campaigns.skill_list import actions as skill_list
from sheets.files import checking, importing
from sheets.house_rules import actions as house_rules
from sheets.models import Character
from sheets.party import actions as party
from tests.games import Game, random_house_rules
from tests.sheets.files.test_campaign_file import FIXTURE, exported, imported
from tests.table import Table, fresh, text


def assert_comes_back(campaign):
    first = exported(campaign)
    back = imported(first).campaign
    assert exported(back) == first
    assert folded_names(back) == folded_names(campaign)
    return back


def folded_names(campaign):
    return list(campaign.skills.order_by("pk").values_list("folded"))


def upload(table, content, **data):
    Account.objects.update(may_make_campaigns=True)
    data["file"] = SimpleUploadedFile("campaign.json", content)
    return table.client(table.gm).post("/campaigns/import/", data)


@pytest.mark.slow
@pytest.mark.parametrize("system", ["letters", "pips", "ticks"])
@pytest.mark.parametrize("seed", range(3))
def test_a_random_game_comes_back(db, seed, system):
    game = Game(seed, system, random_house_rules(seed, system))
    for _ in range(3):
        assert_comes_back(game.play(30).table.campaign)


@pytest.mark.parametrize("listed", [("Sneak", "Stealth"), ("Stealth", "Sneak")])
def test_a_skill_may_have_the_name_of_one_that_was_merged_away(db, listed):
    table = Table(listed=listed)
    sneak, stealth = (table.campaign.skills.get(name=name) for name in ("Sneak", "Stealth"))
    table.act(skill_list.merge_skills, sneak, stealth)
    table.act(skill_list.rename_skill, stealth, "Sneak")
    assert_comes_back(table.campaign)


def test_the_name_of_a_character_that_was_undone_is_free(table):
    table.undo(table.entries("creation")[0])
    table.character("Wren")
    assert assert_comes_back(table.campaign).characters.count() == 1


def test_the_scale_may_shrink_once_a_character_is_undone(db):
    table = Table("pips", wren=False)
    table.character("Ash", {"Climb": "12"})
    table.undo(table.entries("creation")[0])
    table.act(house_rules.set_rules, pip_die=6)
    assert_comes_back(table.campaign)


def test_a_deleted_skill_that_the_log_names_comes_back(table):
    table.undo(table.roll("Climb", 1))
    table.act(skill_list.delete_skill, table.campaign.skills.get(name="Climb"))
    assert_comes_back(table.campaign)


def test_the_importer_takes_the_owners_seat(table):
    Seat.objects.update(is_owner=False)
    Seat.objects.filter(pk=table.other.pk).update(is_gm=True, is_owner=True)
    assert imported(exported(table.campaign)).name == "Otto"
    assert imported(FIXTURE.read_bytes()).is_owner


@pytest.mark.on_postgresql
@pytest.mark.slow
def test_the_largest_entry_comes_back(db):
    table = Table(wren=False)
    everyone = [
        Character(campaign=table.campaign, name=f'{n}{"[" * 50}"') for n in range(limits.CHARACTERS)
    ]
    table.undo(table.act(party.reward, Character.objects.bulk_create(everyone), xp=5, coin=5))
    file = json.loads(exported(table.campaign))
    for each in file["characters"]:
        each["level"] = 1
    assert len(checking.read(json.dumps(file, indent=4).encode()).effects) == 4 * limits.CHARACTERS


def test_the_order_and_spacing_of_a_file_do_not_matter(db):
    plain = FIXTURE.read_bytes()
    respaced = json.dumps(json.loads(plain), indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert exported(imported(respaced.encode()).campaign) == exported(imported(plain).campaign)


def test_a_file_is_cut_short_wherever_it_is_cut():
    content = FIXTURE.read_bytes().rstrip()
    for end in [*range(40, len(content), 97), len(content) - 1]:
        with pytest.raises(Refusal, match="cut short"):
            checking.read(content[:end])


def test_the_same_form_may_bring_another_file(table):
    """As it does after Back."""
    first = upload(table, exported(table.campaign), key="one-time-key")
    second = upload(table, FIXTURE.read_bytes(), key="one-time-key")
    assert first.url != second.url
    assert Campaign.objects.count() == 3


@pytest.mark.parametrize("long", [5, 5000])
def test_an_import_that_fails_unforeseen_says_so(table, monkeypatch, caplog, long):
    monkeypatch.setattr("sheets.files.views.LONG", long)
    monkeypatch.setattr(importing, "differences", lambda campaign: 1 / 0)
    assert "nothing was imported" in text(upload(table, FIXTURE.read_bytes()))
    assert Campaign.objects.get() == fresh(table.campaign)
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize("path", ["missing/road.json", "."])
def test_export_names_the_file_that_it_could_not_write(table, tmp_path, capsys, monkeypatch, path):
    monkeypatch.setattr("campaign.backups.upgrading.prepare", lambda: None)
    with pytest.raises(SystemExit):
        call_command("export_campaign", table.campaign.name, tmp_path / path)
    assert capsys.readouterr().err.split()[0].removesuffix(":") == str(tmp_path / path)
