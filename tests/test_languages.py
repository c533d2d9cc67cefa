"""Reading, typing and starting a campaign in German, Spanish and French."""

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import translation

from campaign.languages import offered
from campaign.models import Account, Campaign
from rules import notation
from rules.gear import read_line
from rules.numbers import read_number
from rules.words import coins, figure, percent
from sheets.dice.actions import roll_dice
from sheets.fields import actions as field_actions
from sheets.training.eligibility import Eligibility
from sheets.training.terms import with_tutor
from sheets.tv import actions as tv
from tests.forms import Page
from tests.sheets.spreadsheets.samples import bring_in
from tests.sheets.spreadsheets.test_reading import read
from tests.table import Table, form_data, fresh, text


def asking(code):
    return {"Accept-Language": code}


def test_a_browser_gets_its_language_until_another_is_chosen(table):
    join, stranger = reverse("join", args=[table.campaign.join_code]), Client()

    def language(asked):
        return stranger.get(join, headers=asking(asked))["Content-Language"]

    assert [language(each) for each in ("de-AT,en;q=0.5", "ja")] == ["de", "en"]
    assert stranger.post(reverse("language"), {"language": "es", "next": join}).url == join
    assert language("de") == "es"
    odd = {"language": "xx", "next": "//elsewhere.example"}
    assert stranger.post(reverse("language"), odd).url == "/"
    assert language("de") == "es"
    assert translation.get_language() == "en"


def test_the_tv_speaks_the_campaigns_language(table):
    table.act(tv.switch_on)
    sent = form_data(table.get(table.gm, "settings"))
    table.post(table.gm, "settings", **sent | {"language": "de", "name": "Renamed"})
    table.act(roll_dice, table.wren, notation.read("2d6"), dice=(3, 4))
    campaign = fresh(table.campaign)
    shown = Client().get(reverse("tv", args=[campaign.tv_code]), headers=asking("fr"))
    assert (campaign.name, shown["Content-Language"]) == ("Renamed", "de")
    assert "2W6" in text(shown)


@pytest.mark.parametrize("code", offered())
def test_a_number_as_it_is_shown_can_be_typed_back(code):
    with translation.override(code):
        for number in (0, -7, 999, 1000, -2840, 9_999_999):
            assert read_number(figure(number)) == number


def test_german_numbers():
    with translation.override("de"):
        assert figure(0.25, 1) == "0,3"
        assert (figure(2840.5, 1), percent(0.0001, 1)) == ("2.840,5", "<0,1\u202f%")
        assert (coins(1), coins(1200)) == ("1 Münze", "1.200 Münzen")
    assert read_number("1.200 GM") == 1200


def test_dice_are_stored_in_no_language_and_shown_in_the_readers(table):
    table.post(table.owner, "roll", table.wren, dice="2w6+1 Sturz", headers=asking("de"))
    assert table.entries("dice")[0].facts["dice"] == "2d6+1"
    for code, dice in ("de", "2W6+1"), ("en", "2d6+1"):
        assert dice in text(
            table.client(table.other).get(table.url("history"), headers=asking(code))
        )
    assert read_line("Schwert W20+1 W6").dice == ("d20+1", "d6")
    with table.write() as write:
        assert field_actions.add_field(write, "Mut", kind="over", dice="3W6").dice == "3d6"
    assert table.campaign.rules.parse("W8+2") == table.campaign.rules.parse("NOVICE+VE")


def test_a_german_gm_who_saves_the_rules_untouched_changes_nothing(table):
    page = table.client(table.gm).get(table.url("house-rules"), headers=asking("de"))
    [form] = Page(table.url("house-rules"), page.text).forms()
    sent, before = form.values, table.entries()
    assert sent["dice-1"] == ["W4"]
    assert table.post(table.gm, "house-rules", headers=asking("de"), **sent).status_code == 302
    assert table.entries() == before


@pytest.mark.parametrize(
    ("line", "count"),
    [
        *(("50 Fuß Seil", None), ("50 pies de cuerda", None), ("50 GM Edelstein", None)),
        *(("3 pies", 3), ("6 Fackeln", 6), ("30 GM", 30)),
    ],
)
def test_a_measure_is_no_count(line, count):
    assert read_line(line).count == count


@pytest.mark.parametrize(
    ("code", "ladder", "words", "skill"),
    [
        ("de", "standard", ["TÖLPEL", "KNAPPE", "NOVIZE"], "Klettern"),
        ("es", "long", ["INEPTO", "NOVATO", "PUPILO"], "Trepar"),
        ("fr", "standard", ["INAPTE", "BIZUTH", "NOVICE"], "Escalade"),
    ],
)
def test_a_new_campaign_keeps_its_makers_words(table, code, ladder, words, skill):
    Account.objects.update(may_make_campaigns=True)
    sent = {"name": "Next", "system": "letters", "time_zone": "UTC", "ladder": ladder}
    sent |= {"preset": "General adventuring skills"}
    table.client(table.gm).post(reverse("new-campaign"), sent, headers=asking(code))
    made = Campaign.objects.get(name="Next")
    assert (made.language, [rung.word for rung in made.rules.ladder[:3]]) == (code, words)
    assert {rung.cost for rung in made.rules.ladder} == {6}
    assert made.skills.filter(name=skill).exists()
    with translation.override(code):
        assert fresh(table.campaign).rules.ladder[0].word == "UNABLE"


def test_the_old_school_fields_are_not_added_again_in_another_language(table):
    with translation.override("de"):
        added = table.act(field_actions.add_old_school)
    assert table.act(field_actions.add_old_school) == []
    bring_in(table, "Name,AC,Move\nAsh,7,120")
    assert [field.field_values.get().text for field in added[:2]] == ["7", "120"]


@pytest.mark.parametrize("code", ["de", "es", "fr"])
def test_a_line_of_the_log_has_no_stray_colon(table, code):
    table.undo(table.roll("Climb", 2))
    table.act(roll_dice, table.wren, notation.read("d6"), sealed=True)
    log = table.client(table.owner).get(table.url("download-log"), headers=asking(code))
    said = log.getvalue().decode()
    assert said.count("Wren: ") >= 3
    assert ": :" not in said


@pytest.mark.parametrize("skill", ["Teacher", "Lehrer", "Maestro", "Professeur"])
def test_the_teachers_skill_is_known_in_any_language(db, skill):
    table = Table(teacher_skill=True)
    tutor = table.character("Ash", {skill: "EXPERT", "Climb": "MASTER"})
    campaign = fresh(table.campaign)
    course = with_tutor(table.wren, tutor, campaign.skills.get(name="Climb"))
    assert Eligibility.of(campaign).teacher(course).teaching == campaign.rules.parse("EXPERT")


@pytest.mark.parametrize(
    "cells",
    [
        "Name,Class,Level,XP,HP,STR,Status,Climb\nAsh,Thief,3,2840,9 of 11,12,Dead,d8",
        "Name;Klasse;Stufe;EP;TP;Stärke;Status;Climb\nAsh;Diebin;3;2 840;9 von 11;12;tot;W8",
        "Personaje\nNombre,Clase,Nivel,PX,PG,FUE,Situacion,Climb\n"
        "Ash,Ladrón,3,2840 PX,9 de 11,12,muerta,d8",
        "Nom,Ash\nClasse,Voleur\nNiveau,3\nPX,2840\nPV,9 sur 11\nForce,12\nStatut,mort\nClimb,d8",
    ],
)
def test_a_spreadsheet_is_read_in_any_language(cells):
    ash = {"Thief": "yes", "Level": "3", "XP": "2840", "HP": "9/11", "STR": "12", "Status": "dead"}
    found = read(cells)["Ash"]
    assert found == ash | {"Class": found["Class"], "Climb": "NOVICE"}


def test_a_foreign_heading_among_english_ones_is_still_a_skill():
    assert read("Name,Force\nAsh,4", "pips") == {"Ash": {"Force": "4"}}
    assert read("Nom,Force,Voleur\nAsh,4,oui", "pips") == {"Ash": {"STR": "4", "Thief": "yes"}}


def test_a_download_is_the_same_for_every_reader(table):
    table.character("Ash", {"Climb": "NOVICE"}, xp=2840, scores={"STR": 9}, thief=True)
    client, party, log = (
        table.client(table.gm),
        table.url("download-party"),
        table.url("download-log"),
    )
    files = [
        [client.get(url, headers=asking(code)).getvalue() for url in (party, log)]
        for code in offered()
    ]
    assert len({(party, log.splitlines()[0]) for party, log in files}) == 1


def test_downtime_is_asked_for_in_any_language(table):
    table.act(roll_dice, table.wren, notation.read("2d6 Sturz"), dice=(3, 4))
    found = [
        text(table.get(table.gm, "history", session=typed))
        for typed in ("1", "downtime", "auszeit", "tiempo libre", "Intermède", "Pause")
    ]
    assert ["Sturz" in page for page in found[:5]] == [True, False, False, False, False]
    assert ["Type a game session’s number" in page for page in found] == [False] * 5 + [True]


def test_a_skills_story_is_headed_in_the_readers_language(table):
    ash = table.character("Ash", {"Climb": "NOVICE"})
    url = table.url("story", ash.pk, table.campaign.skills.get(name="Climb").pk)
    assert "Climb von Ash" in text(table.client(table.gm).get(url, headers=asking("de")))
