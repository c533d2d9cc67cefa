"""Each release's database, and its backup, open whole. Nothing here plays."""

import json

import pytest

from tests.upgrade.release import RELEASES, SECOND, each_campaign, each_release, gist, part, told
from tests.upgrade.tables import Table

# A folded name is worked out from the name, so a migration may work it out again.
DERIVED = {"folded"}
# After a restore the poster starts from the present, as soon as the server is up.
RESTARTED = {"epoch", "version", "leased_until", "last_recap", "last_request", "topics"}

second_release = pytest.mark.parametrize("release", [SECOND], ids=str)
second_campaigns = pytest.mark.parametrize("name", SECOND.campaigns)


def topics(webhook):
    """Those that are on, without the position of each."""
    stored = webhook["topics"]
    return set(json.loads(stored) if isinstance(stored, str) else stored)


@pytest.mark.parametrize(
    ("release", "table"), [(each, table) for each in RELEASES for table in each.tables], ids=str
)
def test_every_stored_row_is_as_it_was(upgraded, table):
    before, after = upgraded.before[table], upgraded.after[table]
    columns = before[0].keys() - DERIVED
    if table == "sheets_webhook" and upgraded.source == "backup":
        columns -= RESTARTED
        assert [topics(row) for row in after] == [topics(row) for row in before]
    assert [part(row, columns) for row in after] == [part(row, columns) for row in before]


@each_campaign
def test_every_sheet_has_its_values(upgraded, release, name):
    assert Table(upgraded, release.campaigns[name]).sheets() == release.json(f"{name}/sheets.json")


@each_campaign
def test_the_party_downloads_as_it_did(upgraded, release, name):
    said = release.csv(f"{name}/party.csv")
    party = upgraded.gm.csv(f"/campaigns/{release.campaigns[name]}/characters/party.csv")
    assert [part(row, said[0]) for row in party] == said


@each_campaign
@pytest.mark.parametrize("reader", ["gm", "player"])
def test_the_log_tells_a_device_that_was_signed_in_what_it_did(upgraded, release, name, reader):
    log = getattr(upgraded, reader).csv(f"/campaigns/{release.campaigns[name]}/history/log.csv")
    assert gist(log) == gist(release.csv(f"{name}/log-{reader}.csv"))


@each_release
def test_the_clock_is_at_its_start_and_no_course_has_a_first_day(upgraded):
    clock = ("day", "turn", "healing", "upkeep")
    campaigns = upgraded.db.rows("campaign_campaign")
    assert {tuple(row[key] for key in clock) for row in campaigns} == {(1, 0, 0, 0)}
    assert {row["began"] for row in upgraded.db.rows("sheets_course")} == {None}


@each_release
def test_the_audit_passes(upgraded):
    upgraded.command("audit")


@each_release
def test_the_password_signs_in(upgraded, release):
    device = upgraded.device()
    assert device.get("/campaigns/1/").status_code == 404
    device.submit("/sign-in/", release.access["sign_in"])
    assert "Brann" in device.read("/campaigns/1/").text


@each_release
def test_a_hidden_mentor_is_still_hidden(upgraded):
    assert "Grey Widow" in upgraded.gm.read("/campaigns/1/training/").text
    seen = upgraded.player.read("/campaigns/1/training/").text
    assert "Ash" in seen
    assert "Grey Widow" not in seen


@second_release
@pytest.mark.parametrize(
    ("device", "campaigns"),
    [("lender", [1, 2]), ("new phone", [1]), ("lost phone", [2]), ("knocker", [])],
)
def test_a_device_has_the_seats_that_it_had(upgraded, device, campaigns):
    browser = upgraded.stored_device(device)
    browser.read("/account/")
    assert [pk for pk in (1, 2, 3) if browser.get(f"/campaigns/{pk}/").is_success] == campaigns


@second_release
def test_a_device_keeps_its_language(upgraded):
    assert upgraded.stored_device("lender").read("/").headers["Content-Language"] == "fr"


def as_known(now, then):
    """An answer of the API, without the keys that were added since."""
    if isinstance(then, list):
        return [as_known(*pair) for pair in zip(now, then, strict=True)]
    if isinstance(then, dict):
        kept = {key: as_known(now[key], then[key]) for key in then.keys() - {"epoch"}}
        return kept | ({"text": told(now["text"])} if "text" in then else {})
    return now


@second_release
@second_campaigns
def test_a_token_reads_what_it_did(upgraded, release, name):
    bot = upgraded.bot(name)
    for path, said in release.json(f"{name}/api.json").items():
        assert as_known(bot.get(path).raise_for_status().json(), said) == as_known(said, said), path


@second_release
def test_only_a_restore_tells_a_program_to_start_afresh(upgraded, release):
    note = release.files / "notes" / upgraded.source / "epoch"
    stored = note.read_text() if note.exists() else "first"
    epoch = upgraded.bot("letters").get("/api/v1/campaigns/1/entries").json()["epoch"]
    assert (epoch != stored) == (upgraded.source == "backup")


@second_release
def test_a_programs_roll_sent_again_gets_its_first_answer(upgraded, release):
    sent, table = release.access["receipt"], Table(upgraded, 1)
    key = {"Idempotency-Key": sent["key"]}
    answer = upgraded.bot("letters").post(sent["path"], json=sent["body"], headers=key)
    assert answer.status_code == 201
    assert part(answer.json(), sent["answer"]) == sent["answer"]
    assert table.last_entry()["number"] == sent["answer"]["number"]


@second_release
@pytest.mark.parametrize(("name", "character"), [("letters", "Wren"), ("pips", "Juno")])
def test_the_portrait_is_the_same_picture(upgraded, release, name, character):
    sheet = Table(upgraded, release.campaigns[name]).sheet_url(character)
    picture = upgraded.player.read(f"{sheet}/picture/")
    assert picture.content == release.read(f"{name}/portrait.webp")


@second_release
@pytest.mark.parametrize(("name", "character"), [("letters", "Wren"), ("pips", "Juno")])
def test_the_tv_link_shows_the_table(upgraded, release, name, character):
    assert character in upgraded.device().read(release.access["tv"][name]).text


@second_release
def test_the_gms_lines_are_still_the_gms(upgraded):
    assert "Ogres" in upgraded.gm.read("/campaigns/1/").text
    seen = upgraded.player.read("/campaigns/1/").text
    assert "Iron spikes" in seen
    assert "Ogres" not in seen


@second_release
def test_a_link_to_a_merged_game_session_leads_to_the_write_up(upgraded):
    first = Table(upgraded, 1).rows("sheets_gamesession")[0]
    merged = upgraded.db.one("sheets_formersession", into_id=first["id"])
    page = upgraded.player.get(f"/campaigns/1/sessions/{merged['id']}/", follow_redirects=True)
    assert "Dob did not come out" in page.text
    assert "Counted the coin" in page.text
