"""Skill lists with bases, sheets that are typed or pasted, and a system with no levels (K1)."""

import io
import json
import re

import pytest
from django.urls import reverse
from odf import table as odf
from odf.opendocument import OpenDocumentSpreadsheet
from openpyxl import Workbook

from campaign.models import Account, Campaign
from rules.skill_lines import Line
from sheets.campaigns.skill_list.actions import merge_skills, set_lines
from sheets.characters.actions import editing
from sheets.fields.actions import add_field, add_old_school, set_values
from sheets.files.audit import differences
from sheets.growth import actions as growth
from sheets.house_rules.actions import set_rules
from sheets.models import Character
from sheets.skills.queries import listed_lines
from sheets.spreadsheets import cells
from tests.crawling import addresses
from tests.routes import furnish
from tests.sheets.spreadsheets.samples import bring_in, send
from tests.table import Table, form_data, fresh, text


def rebase(table, **bases):
    table.act(set_lines, [Line(name, base) for name, base in bases.items()])


def test_a_new_base_moves_a_skill_only_where_it_was_never_typed_or_raised(table):
    names = "Bare", "Rolled", "Typed", "Grown", "Emptied", "Undone"
    typed = {"Typed": {"Search": "25"}, "Emptied": {"Search": "60"}, "Grown": {}}
    party = {name: table.character(name, typed.get(name)) for name in names}
    for name in "Rolled", "Grown":
        table.roll("Search", 10, character=party[name])
    table.act(growth.open_growth)
    table.act(growth.grow, party["Grown"], dice=[99, 5])
    table.act(editing.correct, party["Emptied"], {"Search": None})
    table.roll("Search", 90, character=party["Emptied"])
    table.undo(table.act(editing.correct, party["Undone"], {"Search": 70}))

    rebase(table, Search=30)
    rebase(table, Search=35)
    assert [table.sheet(each)["Search"] for each in party.values()] == [
        *("35", "35*", "25", "30", "35", "35")
    ]
    assert not list(differences(fresh(table.campaign)))


def test_listing_a_skill_that_was_tried_moves_it_to_its_base(table):
    table.roll("Swim", 90)
    table.act(set_rules, untrained=5)
    assert table.sheet()["Swim"] == "1"
    rebase(table, Swim=20, Ride=None)
    assert table.sheet() == {"Climb": "45", "Ride": "5", "Swim": "20"}
    assert not list(differences(fresh(table.campaign)))


def test_the_audit_misses_no_number_tick_or_row(table):
    table.roll("Search", 10)
    table.wren.sheet_skills.filter(skill__name="Search").update(value=26, ticked=False)
    table.wren.sheet_skills.filter(skill__name="Climb").delete()
    assert len(list(differences(fresh(table.campaign)))) == 3


@pytest.mark.parametrize(("card", "climb", "top"), [("ticks", 30, 200), ("d20", 10, 18)])
def test_each_card_brings_its_own_list(table, card, climb, top):
    Account.objects.update(may_make_campaigns=True)
    sent = {"name": "New", "time_zone": "UTC", "system": card, "old_school": "on"}
    table.client(table.gm).post(reverse("new-campaign"), sent)
    made = Campaign.objects.get(name="New")
    assert (made.skills.get(name="Climb").base, made.rules.top) == (climb, top)
    assert (made.skills.count(), made.sheet_fields.count()) == (16, 0)


def test_a_line_that_cannot_be_read_is_named_and_the_rest_is_kept(table):
    pasted = "Climb (30%)\nDodge DEX/2\nSwim\t15\nFly 300"
    sent = form_data(table.get(table.gm, "settings")) | {"skills": pasted}
    asked = table.post(table.gm, "settings", **sent)
    assert "“Dodge DEX/2” and “Fly 300 (skills stop at 200)”" in text(asked)
    assert form_data(asked)["skills"] == pasted
    table.post(table.gm, "settings", **form_data(asked))
    assert listed_lines(table.campaign) == [Line("Climb", 30), Line("Swim", 15)]


def test_saving_the_list_as_it_is_shown_changes_nothing(table):
    before = len(table.entries())
    table.post(table.gm, "settings", **form_data(table.get(table.gm, "settings")))
    assert len(table.entries()) == before


def test_a_player_types_or_pastes_only_what_differs(table):
    search = table.campaign.skills.get(name="Search")
    sent = {"name": "Moss", "pasted": "climb 60%*, Sail 40", f"skill-{search.pk}": "50"}
    table.post(table.other, "copy-from-paper", **sent)
    moss = Character.objects.get(name="Moss")
    assert table.sheet(moss) == {"Climb": "60*", "Sail": "40", "Search": "50", "Standing": "10"}


@pytest.mark.parametrize("name", ["STR", "hp", "Hit Points", "Nerve"])
def test_a_pasted_score_or_pool_is_not_made_a_skill_unasked(table, name):
    table.act(add_field, "Nerve", kind="pool")
    sent = form_data(table.get(table.other, "copy-from-paper"))
    sent |= {"name": "Moss", "pasted": f"Climb 60/30/12\n{name} 11"}
    asked = table.post(table.other, "copy-from-paper", **sent)
    assert f"“{name}” has a place of its own" in text(asked)
    table.post(table.other, "copy-from-paper", **form_data(asked) | {"pasted": "Climb 60/30/12"})
    assert table.sheet(Character.objects.get(name="Moss"))["Climb"] == "60"


def test_a_correction_sets_and_clears_ticks(table):
    climb = f"skill-{table.campaign.skills.get(name='Climb').pk}"
    for typed in "50*", "50":
        sent = form_data(table.get(table.gm, "correct", table.wren)) | {climb: typed}
        table.post(table.gm, "correct", table.wren, **sent)
        assert table.sheet()["Climb"] == typed
    table.undo(table.entries()[-1])
    assert table.sheet()["Climb"] == "50*"


def test_a_spreadsheet_has_numbers_percentages_and_ticks(table):
    bring_in(table, "Name,Climb,Search,Sail\nMoss,45,45%,45*\nWren,,30*,", existing="update")
    moss = Character.objects.get(name="Moss")
    assert table.sheet(moss) == {"Climb": "45", "Sail": "45*", "Search": "45", "Standing": "10"}
    assert table.sheet() == {"Climb": "20", "Search": "30*", "Standing": "10"}
    assert not list(differences(fresh(table.campaign)))
    table.undo(table.entries("correction")[0])
    assert table.sheet() == {"Climb": "45", "Search": "25", "Standing": "10"}


def test_a_download_reads_back_in_another_campaign_with_its_fields(table):
    table.roll("Climb", 30)
    table.act(set_values, table.wren, {table.act(add_old_school)[0]: 13})
    download = table.get(table.gm, "download-party").getvalue()
    other = Table("ticks", (), wren=False)
    bring_in(other, download)
    assert other.sheet(other.campaign.characters.get()) == table.sheet()
    assert other.get(other.gm, "download-party").getvalue() == download


def test_a_column_of_levels_is_not_dropped_in_silence(table):
    assert "has no levels, classes or XP" in text(send(table, "Name,Level,Climb\nMoss,3,45"))


def test_a_workbook_shows_its_percentages():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Name", "Climb", "Swim", "Ride", "Coin"])
    book.active.append(["Moss", 0.45, 1, 0.07, 1])
    for cell, format_ in zip("BCD", ("0%", "0.00%", "0.0 %"), strict=True):
        book.active[f"{cell}2"].number_format = format_
    book.save(file)
    assert cells.from_file(file.getvalue()).cells[1] == ["Moss", "45%", "100%", "7%", "1"]


def test_so_does_an_open_document():
    document, sheet, file = OpenDocumentSpreadsheet(), odf.Table(name="Party"), io.BytesIO()
    sheet.addElement(row := odf.TableRow())
    for value in "0.45", "1":
        row.addElement(odf.TableCell(valuetype="percentage", value=value))
    document.spreadsheet.addElement(sheet)
    document.save(file)
    assert cells.from_file(file.getvalue()).cells == [["45%", "100%"]]


@pytest.mark.slow
def test_no_page_print_or_file_shows_a_level_or_a_class(table):
    things = furnish(table)
    table.act(editing.set_status, table.character("Dob"), "dead")
    client, shown = table.client(table.gm), {}
    for url in addresses(table, things):
        if str(table.campaign.pk) in url.split("/")[2:3]:
            response = client.get(url)
            if "zip" not in response.get("Content-Type", ""):
                shown[url] = text(
                    re.sub(
                        r"(?s)<style.*?</style>", "", response.getvalue().decode(errors="replace")
                    )
                )
    del shown[table.url("export-campaign")]  # it has the house rules of every system
    file = json.loads(table.get(table.gm, "export-campaign").getvalue())
    assert not {"level", "class_name", "xp"} & {key for c in file["characters"] for key in c}
    words = r".{0,30}\b(?:[Ll]evels?|[Cc]lass(?:es)?|XP)\b.{0,30}"
    assert {url: found for url, page in shown.items() if (found := re.findall(words, page))} == {}


def test_undo_gives_the_typed_number_back_or_follows_a_base_that_has_moved(table):
    emptied = table.act(editing.correct, table.wren, {"Climb": None})
    rolled = table.roll("Search", 10)
    table.act(growth.open_growth)
    grown = table.act(growth.grow, table.wren, dice=[99, 5])
    rebase(table, Climb=30, Search=40)
    assert table.sheet() == {"Climb": "30", "Search": "30"}
    for entry in emptied, grown:
        table.undo(entry)
    assert table.sheet() == {"Climb": "45", "Search": "40*"}

    table.act(editing.correct, table.wren, {"Search": 25})
    table.undo(rolled)
    assert table.sheet()["Search"] == "25"
    assert not list(differences(fresh(table.campaign)))


def test_a_story_tells_only_growth_and_ends_where_the_sheet_stands(table):
    table.undo(table.act(editing.correct, table.wren, {"Search": 70}))
    rebase(table, Climb=20, Search=40)
    for name, value in ("Climb", 45), ("Search", 40):
        page = table.get(table.owner, "story", table.wren, table.campaign.skills.get(name=name))
        assert (page.context["story"].value, page.context["story"].chapters) == (value, [])


def test_merging_a_slip_lowers_nothing_and_pins_nothing(table):
    table.roll("Serch", 90)
    skills = table.campaign.skills
    table.act(merge_skills, skills.get(name="Serch"), skills.get(name="Search"))
    assert table.sheet()["Search"] == "25"
    rebase(table, Search=30)
    assert table.sheet()["Search"] == "30"


def test_a_tick_from_a_spreadsheet_pins_no_base(table):
    bring_in(table, "Name,Search\nWren,25*", existing="update")
    rebase(table, Search=30)
    assert table.sheet()["Search"] == "30*"


def test_a_new_base_does_not_stand_in_the_way_of_undoing_a_creation(table):
    rolled = table.roll("Search", 90)
    rebase(table, Search=30)
    for entry in rolled, table.entries("creation")[0]:
        table.undo(entry)
    assert not table.campaign.characters.exists()
    assert not list(differences(fresh(table.campaign)))


def test_a_friend_teaches_whatever_they_are_better_at(table):
    table.character("Moss", {"Search": "25", "Climb": "40"}, teaches=True)
    table.act(editing.correct, table.wren, {"Search": 10})
    [moss] = table.get(table.owner, "training").context["offers"].teachers
    assert [card.course.skill.name for card in moss.offers] == ["Search"]


def save_list(table, pasted):
    sent = form_data(table.get(table.gm, "settings")) | {"skills": pasted}
    return table.post(table.gm, "settings", **sent)


def test_a_list_asks_before_it_clears_a_tick_and_the_log_says_so(table):
    table.roll("Climb", 30)
    asked = save_list(table, "Climb (20%), never ticks")
    assert "That would end Wren’s tick in Climb, for good" in text(asked)
    assert table.sheet()["Climb"] == "45*"
    table.post(table.gm, "settings", **form_data(asked))
    assert "Wren: Climb unticked" in text(table.get(table.gm, "history"))


def test_a_listed_skill_with_no_number_is_asked_about(table):
    assert "no number: “Parry (half DEX)”" in text(save_list(table, "Climb 20\nParry (half DEX)"))


def test_mending_one_fault_answers_no_question_beside_it(table):
    search = f"skill-{table.campaign.skills.get(name='Search').pk}"
    sent = form_data(table.get(table.other, "copy-from-paper"))
    sent |= {"name": "Moss", "pasted": "Clibm 70", search: "4o"}
    first = table.post(table.other, "copy-from-paper", **sent)
    second = table.post(table.other, "copy-from-paper", **form_data(first) | {search: "40"})
    assert "Climb? Type that if so" in text(second)


def test_a_merge_says_that_a_higher_base_gave_way(table):
    rebase(table, Search=25, Spot=60)
    ann = table.character("Ann")
    table.roll("Spot", 90, character=ann)
    table.act(merge_skills, *(table.campaign.skills.get(name=name) for name in ("Spot", "Search")))
    assert "Spot 60 gave way to Search" in text(table.get(table.gm, "history"))
