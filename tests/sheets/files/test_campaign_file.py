import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
import time_machine
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError, connection
from django.test import Client

from campaign.accounts import links
from campaign.accounts.visitors import new_account
from campaign.guards import fingerprint
from campaign.models import Account, Campaign
from rules.refusal import Refusal
from sheets.campaigns.skill_list import actions as skill_list
from sheets.demo import samples
from sheets.files import checking, exporting, importing, schema
from sheets.rolling.actions import calls, rolls
from sheets.rolling.calls import terms_mark
from sheets.training.actions import courses, mentors, weeks
from sheets.training.terms import with_mentor
from tests.server import skillbook, url_of_test_database
from tests.table import Table, text

FIXTURE = Path(__file__).parents[2] / "fixtures" / "format-1.json"

# What the file leaves out on purpose, besides each model's key, campaign and folded name.
LEFT_OUT = {
    "Token": "all",
    "Webhook": "all",
    "Account": "all",
    "Link": "all",
    "Knock": "all",
    "Receipt": "all",
    "SpareKey": "all",
    "Arrival": "all",
    "FormerSession": "all",
    "Campaign": {
        "join_code",
        "tv_code",
        "revision",
        "stamps",
        "last_entry",
        "deleted_at",
        "mark",
        "folder",
    },
    "Whereabouts": "all",
    "Seat": {"account", "mark", "must_check_people"},
    "Character": {"portrait_mark"},
    "PartySheet": {"gm_lines_ids"},
    "Entry": {"is_secret"},
    "Course": {"version", "unseen"},
}


def exported(campaign):
    return "".join(exporting.export(campaign.pk)).encode()


def imported(content):
    return importing.create(checking.read(content))


def eventful(table):
    """A little of everything, with a seal, a call and a course still open."""
    table.undo(table.roll("Climb", 5, 6, note="Zoë’s “rope” 🧗"))
    table.act(rolls.reveal, table.roll("Search", 6, 6, sealed=True))
    table.roll("Serch", 5, 6, sealed=True)
    table.act(
        skill_list.merge_skills, *(table.campaign.skills.get(name=n) for n in ("Serch", "Search"))
    )
    mentor = table.act(mentors.write_down, None, {"Search": 30}, name="Ash", notes="a secret")
    with table.write() as write:
        course = with_mentor(table.wren, mentor.skills.get())
        courses.start(write, course, weeks=3, fee=0, quest="")
    table.act(weeks.roll_week, course, dice=[3, 3, 5])
    table.act(calls.call, [table.wren], "Climb", ask=True, modifier=1)
    return table.campaign


def test_every_field_is_in_the_file_or_left_out_on_purpose():
    shapes = {model: row for row, model, _ in schema.LISTS.values()} | {Campaign: schema.Campaign}
    for app in ("campaign", "sheets"):
        for model in apps.get_app_config(app).get_models():
            if (left_out := LEFT_OUT.get(model.__name__, set())) != "all":
                fields = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)}
                missing = fields - {*schema.field_names(shapes[model]), "id", "campaign", "folded"}
                assert missing == left_out, model


def test_the_docs_name_every_field():
    docs = (FIXTURE.parents[2] / "docs" / "campaign-file.md").read_text("utf-8")
    for name, (row, _, _) in schema.LISTS.items():
        line = next(line for line in docs.splitlines() if line.startswith(f"| `{name}` |"))
        assert {field for field in schema.field_names(row) if f"`{field}`" not in line} == {
            "number"
        }


@pytest.mark.on_postgresql
@pytest.mark.slow
def test_the_samples_come_back_as_the_same_bytes(db):
    samples.add_samples(None, 170)
    for campaign in list(Campaign.objects.all()):
        first = exported(campaign)
        assert exported(imported(first).campaign) == first
        assert campaign.join_code.encode() not in first
        assert len(json.loads(first)["entries"]) == campaign.last_entry


@pytest.mark.on_postgresql
@pytest.mark.slow
def test_the_commands_carry_it_between_servers(transactional_db, settings, tmp_path):
    """Out of the test database, be it PostgreSQL, into a new SQLite one, and back."""
    campaign, here = eventful(Table()), {"database_url": url_of_test_database()}
    there, (one, two) = tmp_path / "there", (tmp_path / name for name in ("1.json", "2.json"))
    assert skillbook(settings.DATA, "export", "the test road", one, **here).returncode == 0
    assert skillbook(there, "import", one).stdout.startswith("GM: http://")
    assert skillbook(there, "export", "1", two).returncode == 0
    back = imported(two.read_bytes()).campaign
    assert one.read_bytes() == two.read_bytes() == exported(back)
    ambiguous = skillbook(settings.DATA, "export", campaign.name, one, **here)
    assert "More than one campaign" in ambiguous.stderr


@time_machine.travel("2026-12-25 20:00Z")  # while the file's game session is under way
def test_a_file_of_the_first_format_opens_and_plays_on(db):
    gm = imported(b"\xef\xbb\xbf" + FIXTURE.read_bytes())
    campaign, client = gm.campaign, Client()
    client.post(links.for_seat(gm))
    wren, course = campaign.characters.get(), campaign.courses.get()
    base, sealed = campaign.get_absolute_url(), campaign.entries.get(seal__isnull=False)
    assert "Zoë’s “rope” 🧗" in text(client.get(f"{base}history/?q=ZOË"))
    for n, (path, data) in enumerate(
        [
            (f"entries/{sealed.number}/reveal/", {}),
            (
                f"courses/{course.pk}/week/",
                {"shown": fingerprint(0), "real": "on", "faces": "3 3 5"},
            ),
            (
                f"characters/{wren.pk}/roll/",
                {"skill": "Climb", "real": "on", "faces": "4 1", "terms": terms_mark(wren.called)},
            ),
        ]
    ):
        assert client.post(base + path, {"key": f"one-time-{n}", **data}).status_code == 302
    assert campaign.rules.label(wren.sheet_skills.get(skill__name="Search").value) == "ROOKIE+NOVI"
    assert campaign.entries.latest("number").success  # a 4, with the +1 that the GM had called
    player = Client()
    player.post(f"/join/{campaign.join_code}/again/", {"seat": wren.seat_id})
    assert "Wren" in text(player.get(f"{base}sheet/", follow=True))


def test_in_the_browser_a_double_tap_imports_once(table):
    Account.objects.update(may_make_campaigns=True)
    content = table.get(table.gm, "export-campaign").getvalue()
    for _ in range(2):
        upload = {"key": "one-time-key", "file": SimpleUploadedFile("c.json", content)}
        answer = table.client(table.other).post("/campaigns/import/", upload)
    [new] = Campaign.objects.exclude(pk=table.campaign.pk)
    assert answer.url == f"/campaigns/{new.pk}/people/"
    assert new.seats.get(is_gm=True).account == table.other.account
    upload = {"file": SimpleUploadedFile("c.json", content[:-90])}
    assert "cut short" in text(table.client(table.gm).post("/campaigns/import/", upload))


def test_a_long_import_shows_its_progress_and_may_still_be_refused(table, monkeypatch):
    monkeypatch.setattr("sheets.files.views.LONG", 5)
    monkeypatch.setattr(importing, "BATCH", 5)
    Account.objects.update(may_make_campaigns=True)
    file = json.loads(FIXTURE.read_bytes())

    def send():
        upload = {"file": SimpleUploadedFile("c.json", json.dumps(file).encode())}
        return text(table.client(table.gm).post("/campaigns/import/", upload))

    total = len(file["entries"])
    said = send()
    assert f"5 of {total} entries" in said
    assert f"{total} of {total} entries Imported." in said
    file["characters"][0]["coin"] = 5
    said = send()
    assert "the sheet says 5" in said
    assert "Imported." not in said

    def disk_fills(execute, sql, *rest):
        if sql.startswith('INSERT INTO "sheets_effect"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    with connection.execute_wrapper(disk_fills):
        assert "That import stopped" in send()
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda f: f.update(version=schema.VERSION + 1), "newer Skillbook"),
        (lambda f: f.pop("format"), "not a Skillbook campaign file"),
        (lambda f: f["entries"].pop(0), "entries 1 is missing|not in the file"),
        (lambda f: f["characters"][0].update(coin=5), "Wren, Coin: the sheet says 5"),
        (lambda f: f["characters"][0].update(seat=9), "names a seat that is not in the file"),
        (lambda f: f["characters"][0].update(hp="9"), "characters 1 hp"),
        (lambda f: f["characters"][0].update(notes="\0"), "NUL"),
        (lambda f: f["seats"][1].update(name="GAIL"), "two seats have the same name"),
        (lambda f: f["seats"][0].update(is_gm=False), "no GM"),
        (lambda f: f["seats"][1].update(is_owner=True), "owner must be one of its GMs"),
        (lambda f: f["seats"][1].update(mood=1), "seats 2 mood is not part of the format"),
        (lambda f: f.update(maps=[]), "'maps' is not part of the format"),
        (lambda f: f.pop("notes"), "it has no notes"),
        (lambda f: f.update(notes={}), "line 1 is not the JSON that belongs there"),
        (lambda f: f["entries"][0].update(facts={"a": 1e999}), "entries 1 facts"),
        (lambda f: f["mentor_skills"][0].update(value=37), "off the scale"),
        (lambda f: f["campaign"].update(time_zone="Mars/Base"), "not a time zone"),
        (lambda f: f["campaign"]["house_rules"].update(base_pips=99), "house rules"),
        (lambda f: f["game_sessions"][0].update(last_entry=99), "run past the log"),
        (lambda f: f["seals"].clear(), "still sealed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(db, spoil, cause):
    spoil(file := json.loads(FIXTURE.read_bytes()))
    with pytest.raises(Refusal, match=cause):
        imported(json.dumps(file).encode())
    assert not Campaign.objects.exists()


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.on_postgresql
@pytest.mark.slow
def test_a_mutated_file_is_refused_or_works(db):
    odd = [None, True, 0, 1, 2, -1, 10**20, 1e999, "", "<b>", "\ud800", "x" * 999, [], {}, [[]]]
    random, client, accepted = Random(1), Client(), 0
    client.force_login(account := new_account("Gail"))
    tries = int(os.environ.get("BAD_FILE_TRIES", 100))  # more is a longer search
    for _ in range(tries):
        file, gm = json.loads(FIXTURE.read_bytes()), None
        holder, key = random.choice(list(places(file)))
        holder.pop(key) if random.random() < 0.2 else holder.__setitem__(key, random.choice(odd))
        with suppress(Refusal):
            gm = imported(json.dumps(file).encode())
        accepted += bool(gm)
        assert Campaign.objects.count() == accepted
        if gm:
            gm.account = account
            gm.save()
            campaign = gm.campaign
            things = (campaign, campaign.characters.get(), campaign.game_sessions.get())
            for thing in things:
                assert client.get(thing.get_absolute_url()).status_code == 200
    assert 0 < accepted < tries


def test_deleting_asks_for_the_name_and_offers_an_export(table):
    assert "Export it first" in text(table.get(table.gm, "delete-campaign"))
    assert "not its name" in text(table.post(table.gm, "delete-campaign", name="The Road"))
    assert Campaign.objects.exists()
    assert table.post(table.gm, "delete-campaign", name="the test road").url == "/"
    assert not Campaign.objects.exists()
