"""Who may undo what, what the log says afterwards, and notes."""

from sheets.characters.actions import editing
from sheets.models import Counter, Note
from sheets.party.actions import reward
from sheets.rolling.actions import calls, rolls
from tests.table import form_data, fresh, text


def undo(table, seat, entry, **data):
    return table.post(seat, "undo", entry, **data).status_code


def test_an_undone_roll_stays_in_the_log_with_who_and_why(table):
    entry = table.roll("Climb", 6, 6, by=table.owner)
    assert undo(table, table.owner, entry, why="wrong skill") == 302
    assert table.sheet()["Climb"] == "ROOKIE"
    history = table.get(table.other, "history")
    assert "Undone by Olive: wrong skill" in text(history)
    assert "struck" in history.text
    assert '<span class="unseen">Undone</span>' in history.text  # since a strike is not read aloud


def test_a_player_undoes_one_roll_only(table):
    first, second = (table.roll("Climb", 6, 6, by=table.owner) for _ in range(2))
    assert [undo(table, table.owner, entry) for entry in (first, second, first)] == [403, 302, 403]
    assert table.sheet()["Climb"] == "ROOKIE+N"


def test_other_peoples_rolls_do_not_bury_a_players_latest(table):
    mine = table.roll("Climb", 2, by=table.owner)
    gms = table.roll("Climb", 2, by=table.gm)
    assert [undo(table, table.owner, entry) for entry in (gms, mine)] == [403, 302]


def test_a_player_cannot_undo_for_a_character_they_handed_over(table):
    entry = table.roll("Climb", 2, by=table.owner)
    table.act(editing.edit, table.wren, seat=table.other)
    assert [undo(table, seat, entry) for seat in (table.owner, table.other)] == [403, 403]


def test_the_gm_undoes_an_old_roll_once_and_later_letters_stay(table):
    first, *_ = (table.roll("Climb", 6, 6, by=table.owner) for _ in range(3))
    assert undo(table, table.gm, first) == 302
    assert "Gail has undone that already" in text(table.post(table.gm, "undo", first))
    assert table.sheet()["Climb"] == "ROOKIE+NO"


def test_an_undo_cannot_be_undone(table):
    assert undo(table, table.gm, table.undo(table.roll("Climb", 2))) == 422


def test_one_undone_tap_leaves_no_game_session(table):
    table.undo(table.roll("Climb", 2))
    assert not table.campaign.game_sessions.exists()
    assert not fresh(table.campaign).playing_until
    table.roll("Climb", 2)
    table.undo(table.roll("Climb", 2))
    assert table.campaign.game_sessions.get().number == 1


def test_undoing_a_mistyped_skill_takes_it_off_the_sheet(table):
    undo(table, table.owner, table.roll("Clmb", 6, 6, by=table.owner))
    assert "Clmb" not in table.sheet()


def test_undoing_a_wound_keeps_a_later_one(table):
    for seat, amount in {table.owner: "-3", table.gm: "-1"}.items():
        table.post(seat, "change-counter", table.wren, "hp", amount=amount)
    undo(table, table.owner, table.entries("counter")[0])
    assert fresh(table.wren).hp == 8


def test_only_the_gm_undoes_a_correction(table):
    entry = table.act(editing.correct, table.wren, {"Climb": 20})
    assert [undo(table, seat, entry) for seat in (table.owner, table.gm)] == [403, 302]
    assert table.sheet()["Climb"] == "ROOKIE"


def test_anyone_adds_a_note_and_its_writer_changes_or_removes_it(table):
    entry = table.roll("Climb", 2, by=table.owner)
    table.post(table.other, "add-note", entry, text="<b>ouch</b>")
    assert "&lt;b&gt;ouch" in table.get(table.owner, "party").text
    note = Note.objects.get()
    for words, left in {"a long fall": ["a long fall"], "": []}.items():
        data = form_data(table.get(table.other, "edit-note", note)) | {"text": words}
        table.post(table.other, "edit-note", note, **data)
        assert [each.text for each in Note.objects.all()] == left


def test_a_note_that_is_too_long_is_shown_back(table):
    response = table.post(table.other, "add-note", table.roll("Climb", 2), text="x" * 501)
    assert "x" * 501 in text(response)
    assert not Note.objects.exists()


def test_a_note_on_a_sealed_roll_is_sealed_with_it(table):
    table.roll("Search", 2, sealed=True, note="there was a trap")
    assert "there was a trap" in text(table.get(table.gm, "history"))
    assert "there was a trap" not in text(table.get(table.owner, "history"))


def test_an_undone_reward_names_whose_balances_changed_and_who_fell_short(table):
    party = [fresh(table.wren), table.character("Moss")]
    entry = table.act(reward, party, xp=5, coin=10)
    table.act(editing.set_counters, table.wren, {Counter.COIN: 4})
    assert (
        "Party reward undone Wren: XP −5, now 0, Coin −4, now 0; "
        "Moss: XP −5, now 0, Coin −10, now 0; Wren could not repay 6 coin"
    ) in text(table.get(table.other, "entry", table.undo(entry)))


def test_the_undo_of_a_roll_that_earned_nothing_names_its_skill(table):
    undone = table.undo(table.roll("Search", 1))
    assert "Roll undone (Search)" in text(table.get(table.gm, "entry", undone))


def test_a_death_says_how_it_is_taken_back(table):
    table.act(editing.set_status, table.wren, "dead")
    assert "menu on their sheet" in text(table.get(table.gm, "undo", table.entries("status")[0]))


def test_undoing_a_revealed_roll_shows_how_it_fell(table):
    table.act(rolls.reveal, sealed := table.roll("Climb", 6, 6, sealed=True))
    asked = text(table.get(table.gm, "undo", sealed).text.split("Undo this?")[-1])
    assert "Success" in asked
    assert "in secret" not in asked


def test_the_gm_is_told_when_a_note_is_no_secret(table):
    call = table.act(calls.call, [table.wren], "Climb", ask=False, sealed=True)
    [roll] = table.entries("sealed")
    told = ["can read this" in text(table.get(table.gm, "add-note", each)) for each in (call, roll)]
    assert told == [True, False]
