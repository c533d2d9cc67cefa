"""Spreadsheets as old-school tables keep them."""

import pytest
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.models import Seat
from rules.abilities import modifier
from sheets.characters.actions import editing
from sheets.fields import actions as field_actions
from tests.sheets.spreadsheets.samples import answer, bring_in, delimited, send
from tests.sheets.spreadsheets.test_field_columns import SAVES, download, fields, values
from tests.sheets.spreadsheets.test_importing import assert_adds_up, named
from tests.sheets.spreadsheets.test_reading import faults, read
from tests.table import Table, text
from tests.upgrade.release import FIRST

KEPT = """\
The Company of the Lantern
Name:,Barrow campaign

Character Name,Player,Class,Lvl,XP,HP,Armour Class,MV,D,W,P,B,S,STR,Gold,Alignment,THAC0,Gear
Odo,Ana,Fighter,3rd,"4,100/8,000",5/7,7 [12],120' (40'),12,13,14,15,16,13 (+1),"1,200 gp",Law,19 [0],Axe d8
Pike,NPC,-,1,310 (+5%),4,9 [10],90’ (30’),14+,15+,16+,17+,18+,8 -1,0,n/a,20 [-1],—
"""  # noqa: E501
FIXTURES = FIRST.files.parent
DASHES = ["-", "–", "—", "--", "−", "n/a", "N/A", "n.a.", "k. A."]


def test_a_tables_own_sheet_comes_in_whole(table):
    preview = send(table, KEPT)
    for said in "Armour Class is read as AC.", "7 [12] is read as 7.":
        assert said in text(preview)
    assert answer(table, preview, confirm="").status_code == 302
    odo, pike = named(table, "Odo"), named(table, "Pike")
    assert (odo.level, odo.xp, odo.xp_mark, odo.hp, odo.hp_max) == (3, 4100, 8000, 5, 7)
    assert (odo.coin, odo.scores, odo.seat.name) == (1200, {"STR": 13}, "Ana")
    saves = dict(zip(SAVES, ["12", "13", "14", "15", "16"], strict=True))
    others = {"AC": "7", "Move": "120", "Alignment": "Law", "THAC0": "19 [0]"}
    assert values(table, "Odo") == saves | others
    assert (pike.seat, pike.class_name, pike.gear) == (None, "", "")
    assert (pike.xp, pike.scores, values(table, "Pike")["Death"]) == (310, {"STR": 8}, "14")
    assert_adds_up(table)
    assert text(send(table, KEPT)).count("nothing would change") == 2


def test_an_xp_bonus_comes_in_and_a_penalty_is_said_to_be_left_out(table):
    cells = "Name,XP\nWren,0 (+10%)\nAsh,310 (5 %)\nBo,20 (-10%)"
    preview = send(table, cells)
    for said in "XP bonus 0 → 10", "310 (+5%)", "20 (-10%) is read as 20.":
        assert said in text(preview)
    answer(table, preview, confirm="", existing="update")
    bring_in(table, "Name,XP\nAsh,400", existing="update")
    assert [named(table, name).xp_bonus for name in ("Wren", "Ash", "Bo")] == [10, 5, 0]


def test_the_command_reads_an_old_school_party(capsys):
    call_command("read_party", FIXTURES / "old-school.csv", system="letters")
    assert {"Borin: AC = 2", "Borin: Alignment = Lawful"} < {*capsys.readouterr().out.splitlines()}


@pytest.mark.parametrize(
    "heading",
    [
        *("Character", "CHARACTER NAME:", "PC name", "Charakter", "Name des Charakters"),
        *("Personaje", "Nombre del personaje", "Personnage", "Nom du personnage"),
    ],
)
def test_other_words_for_name(heading):
    across, down = f"{heading},XP\nAsh,5", f"{heading},Ash\nXP,5"
    assert read(across) == read(down) == {"Ash": {"XP": "5"}}


@pytest.mark.parametrize(
    ("headings", "nobodies", "somebodies"),
    [
        ("Name,Player", ["GM", "dm", "NPC", "?", "??", "(NPC)", "GM/NPC", "none"], ["DJ", "🐉"]),
        ("Charakter,Spieler", ["SL", "NSC", "GM"], ["MJ"]),
        ("Personaje,Jugador", ["DJ", "PNJ", "nadie"], ["Ana"]),
        ("Personnage,Joueur", ["MJ", "P.N.J."], ["Anne MJ"]),
    ],
)
def test_a_player_who_is_nobody(headings, nobodies, somebodies):
    for player in nobodies + somebodies:
        meant = player if player in somebodies else None
        assert read(f"{headings}\nAsh,{player}")["Ash"].get("Player") == meant


def test_a_seat_that_is_called_gm_is_still_found(table):
    Seat.objects.filter(pk=table.gm.pk).update(name="GM")
    bring_in(table, "Name,Player\nAsh,gm\nBo,NPC")
    assert (named(table, "Ash").seat, named(table, "Bo").seat) == (table.gm, None)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("Bo,Elf,1,+3,", "column D (STR): “+3” is not a score"),
        ("Bo,Elf,1,18/76,", "column D (STR): “18/76” is not a number"),
        ("Bo,Elf,1,13 (15),", "column D (STR): “13 (15)” is not a number"),
        ("Bo,Elf,1,9,#REF!", "column E (Gear): “#REF!” is a formula’s error"),
        ("Bo,#N/A,1,9,", "column B (Class): “#N/A” is a formula’s error"),
        ("TOTAL:,-,3,,", "column A (Name): “TOTAL:” looks like a sum"),
        ("Party total,,3,,", "looks like a sum"),
        ("Average,,3,9,", "looks like a sum"),
        ("Retainers,,,,", "column A (Name): “Retainers” looks like a title"),
        ("-,Elf,1,,", "This character has no name"),
    ],
)
def test_what_is_in_doubt_is_named_with_its_cure(row, fault):
    [found] = faults(f"Name,Class,Level,STR,Gear\nAsh,Elf,2,9,Rope\n{row}")
    assert found.startswith("Row 3, ")
    assert fault in found


def test_a_usual_column_is_a_field_unless_it_may_be_a_skill(db):
    table = Table("pips", listed=["Morale"], wren=False)
    bring_in(table, "Name,Loyalty,Morale,Languages,Spells,Height\nAsh,7,8,2,Sleep,6'")
    assert values(table, "Ash") == {"Loyalty": "7", "Spells": "Sleep", "Height": "6'"}
    assert table.sheet(named(table, "Ash")) == {"Languages": "2", "Morale": "8"}


def test_a_usual_column_that_holds_ratings_is_a_skill(db):
    table = Table(listed=[], wren=False)
    bring_in(table, "Name,Morale,Damage,Title\nAsh,NOVICE+VER,d8,Novice\nBo,d8,d6,Footpad")
    assert values(table, "Ash") == {"Damage": "d8", "Title": "Novice"}
    assert table.sheet(named(table, "Ash")) == {"Morale": "NOVICE+VER"}


@pytest.mark.parametrize("system", ["letters", "pips"])
def test_a_released_download_brings_its_fields_to_a_new_campaign(db, system):
    table = Table(system, wren=False)
    file = (FIXTURES / "release-2" / system / "party.csv").read_bytes()
    assert bring_in(table, file).status_code == 302
    kinds = {"AC": "number", "Condition": "text", "Morale": "number", "Poison": "number"}
    assert fields(table) == kinds
    first = table.campaign.characters.earliest("pk").name
    assert values(table, first) == {
        "AC": "13",
        "Condition": "Soaked",
        "Morale": "8",
        "Poison": "12",
    }


def test_a_download_tells_its_fields_from_its_skills(db):
    old, new = Table("pips", wren=False), Table("pips", wren=False)
    old.act(field_actions.add_missing, [{"name": "Wounds"}])
    bring_in(old, "Name,Skill: Morale,Wounds\nAsh,4,2")
    head, row = download(old).decode().splitlines()
    bring_in(new, f"{head},Axe\n{row},3+1")
    assert values(new, "Ash") == {"Wounds": "2"}
    assert {"Morale", "Axe"} < new.sheet(named(new, "Ash")).keys()


def test_a_dash_replaces_nothing(table):
    texts = dict.fromkeys(["class_name", "background", "guild", "gear", "notes"], "Real")
    table.act(editing.edit, table.wren, **texts)
    bring_in(table, "Name,AC,Condition\nWren,5,Real", existing="update")
    headings = ["Name", "Player", "Class", "Background", "Guild", "Gear", "Notes", "Condition"]
    for dash in DASHES:
        assert "nothing would change" in text(
            send(table, delimited([headings, ["Wren"] + [dash] * 7]))
        )
    assert "nothing would change" in text(send(table, download(table).replace(b"Real", b"-")))


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Łucja"), ("cp1251", "Влад"), ("mac_roman", "Zoë")]
)
def test_what_is_not_unicode_says_what_was_assumed(table, tmp_path, capsys, encoding, name):
    file = f"Name,Gear\nSir {name},Rope".encode(encoding)
    (path := tmp_path / "party.csv").write_bytes(file)
    call_command("read_party", path, system="letters")
    preview = send(table, file)
    for said in capsys.readouterr().err, text(preview), text(answer(table, preview)):
        assert "Windows-1252" in said
        assert f": “{name.encode(encoding).decode('cp1252')}”." in said
        assert "CSV UTF-8" in said


def test_unicode_assumes_nothing_and_a_refusal_names_the_cure(table):
    for file in b"Name\nAsh", "Name\nŁucja".encode(), "Name\nŁucja".encode("utf-16"):
        assert "Windows-1252" not in text(send(table, file))
    assert "CSV UTF-8" in text(send(table, "Name\nHélène".encode("mac_roman")))


def written(low, high, *ways):
    """A number as a cell might have it, and as it should be read."""
    pairs = st.tuples(st.integers(low, high), st.sampled_from(["{n}", *ways]))
    return pairs.map(
        lambda pair: (
            pair[1].format(n=pair[0], up=19 - pair[0], third=pair[0] // 3, mod=modifier(pair[0])),
            str(pair[0]),
        )
    )


def words(*texts):
    return st.sampled_from([(each, each) for each in texts])


NOTHING = st.sampled_from([(each, None) for each in ["", *DASHES]])
NOBODY = st.sampled_from([(each, None) for each in ("GM", "NPC", "?")])
SCORE = written(3, 18, "{n} ({mod:+})", "{n}{mod:+}", "{n} [{mod:+}]", "{n} / {mod:+}")
# By what it means: its headings, and its cells.
COLUMNS = {
    "Player": (["Player", "Played by"], words("Ana", "Ben") | NOBODY),
    "Class": (["Class", "CLASS"], words("Elf", "Magic-user")),
    "XP": (["XP", "Exp."], written(0, 99_999, "{n:,}", "{n:,} xp", "{n} (+10%)")),
    "Coin": (["Gold", "GP", "Gold (gp)"], written(0, 9_999, "{n:,} gp", "{n}gp")),
    "HP": (["HP", "Hit Points"], words("5/7", "0/12", "6")),
    "STR": (["Str", "Strength"], SCORE),
    "AC": (["AC", "Armor Class", "AC [AAC]"], written(-3, 9, "{n} [{up}]", "{n}({up})")),
    "Move": (["Move", "Movement"], written(30, 150, "{n}' ({third}')", "{n} ft.", "{n}′/{third}′")),
    "Death": (["Death", "Death/Poison", "Save vs. Death"], written(2, 16, "{n}+")),
    "Alignment": (["Alignment"], words("Lawful", "C")),
    "Gear": (["Gear", "Equipment"], words("Rope, 50'", "- rope\n- 2 torches")),
}


@settings(max_examples=80)
@given(st.data())
def test_however_a_party_is_written_it_reads_the_same(data):
    draw = data.draw
    keys = draw(st.lists(st.sampled_from(list(COLUMNS)), unique=True, min_size=1))
    party = {
        name: {key: draw(COLUMNS[key][1] | NOTHING) for key in keys} for name in ("Ash", "Bo", "Cy")
    }
    first = draw(st.sampled_from(["Name", "Character", "Character Name"]))
    rows = [
        *draw(st.sampled_from([[], [["Our party"], []], [["Character"]]])),
        [first, *(draw(st.sampled_from(COLUMNS[key][0])) for key in keys)],
        *([name, *(cell for cell, _ in row.values())] for name, row in party.items()),
    ]
    file = delimited(rows, draw(st.sampled_from(",;\t")))
    assert read(file, draw(st.sampled_from(["letters", "pips"]))) == {
        name: {key: meant for key, (_, meant) in row.items() if meant is not None}
        for name, row in party.items()
    }
