"""The released POSTs that roll, and that tend the log."""

from tests.upgrade.clients import hidden_fields
from tests.upgrade.tables import ROOKIE


def test_a_roll_takes_a_modifier_and_a_note(letters):
    entry = letters.roll("Wren", "Climb", "3 6", by=letters.player, modifier=2, note="Wet rock")
    assert (entry["kind"], entry["success"]) == ("roll", True)
    assert letters.value("Wren", "Climb") == ROOKIE + 1
    assert letters.one("sheets_note", entry_id=entry["id"])["text"] == "Wet rock"


def test_a_roll_of_pips_earns_a_tally(pips):
    assert pips.roll("Wren", "Climb", "1", by=pips.player)["success"]
    assert pips.value("Wren", "Climb") == 1


def test_the_server_rolls_a_typed_skill_once_for_one_key(letters):
    for _ in range(2):
        letters.player.submit(
            f"{letters.sheet_url('Wren')}/roll/", other="Sail", key="the-same-key"
        )
    assert letters.one("sheets_entry", kind="roll")["skill_id"] == letters.skill("Sail")


def test_real_dice_are_asked_for_one_throw_at_a_time(letters):
    path, roll = f"{letters.sheet_url('Wren')}/roll/", {"skill": "Climb", "real": "on"}
    asking = hidden_fields(letters.player.submit(path, roll, faces="5", expect=200))
    assert not letters.rows("sheets_entry", kind="roll")
    letters.player.submit(path, roll, asked=asking["asked"], accepted=asking["accepted"], face="6")
    assert letters.value("Wren", "Climb") == ROOKIE + 1


def test_practice_earns_nothing(letters):
    entry = letters.roll("Wren", "Climb", "6", how="practice")
    assert (entry["success"], entry["practice"], entry["earned"]) == (True, True, 0)


def test_sealed_rolls_are_revealed_alone_and_together(letters):
    first, _, third = (letters.roll("Wren", "Climb", "5 6", how="sealed") for _ in range(3))
    assert letters.value("Wren", "Climb") == ROOKIE
    letters.gm.submit(f"{letters.url}/entries/{first['number']}/reveal/")
    assert letters.value("Wren", "Climb") == ROOKIE + 1
    letters.gm.submit(f"{letters.url}/entries/{third['number']}/reveal/", {"and-earlier": "yes"})
    assert letters.value("Wren", "Climb") == ROOKIE + 3


def test_a_roll_is_bought(letters):
    letters.set_rules(buy_rolls="True")
    number = letters.roll("Wren", "Climb", "5 1", by=letters.player)["number"]
    letters.player.submit(f"{letters.sheet_url('Wren')}/buy/{number}/", real="on", faces="6")
    assert (letters.value("Wren", "Climb"), letters.character("Wren")["xp"]) == (ROOKIE + 1, 50)


def call(table, **fields):
    wren = table.character("Wren")["id"]
    table.gm.submit(f"{table.url}/everyone-rolls/", fields, characters=[wren], skill="Search")


def test_everyone_is_rolled_for(letters):
    call(letters, how="open", modifier=1, real="on", faces="4 6")
    assert letters.value("Wren", "Search") == ROOKIE + 1
    call(letters, how="sealed")
    assert letters.last_entry()["kind"] == "sealed"


def test_everyone_is_asked_and_answers(letters):
    call(letters, how="practice", modifier=2, ask="yes")
    asked = letters.last_entry()
    answer = letters.roll("Wren", "Search", "3", by=letters.player)
    assert (answer["call_id"], answer["success"], answer["practice"]) == (asked["id"], True, True)


def test_the_gm_stops_waiting(letters):
    call(letters, how="open", ask="yes")
    assert letters.character("Wren")["called_id"]
    letters.gm.submit(f"{letters.url}/everyone-rolls/stop/")
    assert not letters.character("Wren")["called_id"]


def test_a_player_undoes_their_roll(letters):
    number = letters.roll("Wren", "Climb", "5 6", by=letters.player)["number"]
    letters.player.submit(f"{letters.url}/entries/{number}/undo/", why="Wrong skill")
    assert letters.sheets()["Wren"]["skills"].get("Climb", ROOKIE) == ROOKIE
    assert "Wrong skill" in letters.gm.csv(f"{letters.url}/history/log.csv")[-1]["What happened"]


def test_a_note_is_added_changed_and_removed(letters):
    entry = letters.last_entry()
    letters.player.submit(f"{letters.url}/entries/{entry['number']}/note/", text="First")
    note = letters.one("sheets_note", entry_id=entry["id"], text="First")
    letters.player.submit(f"{letters.url}/notes/{note['id']}/", text="Second")
    assert letters.one("sheets_note")["text"] == "Second"
    letters.player.submit(f"{letters.url}/notes/{note['id']}/", text="")
    assert not letters.rows("sheets_note")


def test_a_game_session_is_run_named_split_and_merged(letters):
    def spans():
        sessions = letters.rows("sheets_gamesession")
        return [(each["first_entry"], each["last_entry"]) for each in sessions]

    letters.gm.submit(f"{letters.url}/sessions/start/")
    letters.roll("Wren", "Climb", "1")
    roll = letters.roll("Wren", "Climb", "1")["number"]
    letters.gm.submit(f"{letters.url}/sessions/end/")
    assert spans() == [(roll - 2, roll + 1)]

    session = letters.one("sheets_gamesession")["id"]
    letters.gm.submit(f"{letters.url}/sessions/{session}/title/", title="The wall")
    letters.player.submit(f"{letters.url}/sessions/{session}/note/", text="It rained")
    assert letters.one("sheets_gamesession")["title"] == "The wall"
    assert letters.one("sheets_note", game_session_id=session)["text"] == "It rained"

    letters.gm.submit(f"{letters.url}/entries/{roll}/split/")
    assert spans() == [(roll - 2, roll - 1), (roll, roll + 1)]
    later = letters.one("sheets_gamesession", number=2)["id"]
    letters.gm.submit(f"{letters.url}/sessions/{later}/merge/")
    assert spans() == [(roll - 2, roll + 1)]
