"""Every address that the first release answered a GET at, on the campaigns that it stored."""

import pytest

from tests.upgrade.release import FIRST, gist
from tests.upgrade.tables import Table

EVERYONES = """
    / /people/ /rules/ /rules/?rolls=2 /characters/new/ /characters/new/preview/?name=Pip&level=2
    /characters/paper/ /print/ /print/blank/ /history/ /history/log.csv /history/charts/
    /history/charts/?character={character} /sessions/ /sessions/?before=2 /sessions/{session}/
    /sessions/{session}/?text /sessions/{session}/note/ /entries/{roll}/ /entries/{roll}/note/
    /people/{seat}/remove/ /characters/{character}/ /characters/{character}/?roll={roll}
    /characters/{character}/roll/?skill=Climb /characters/{character}/edit/
    /characters/{character}/status/ /characters/{character}/level/ /characters/{character}/spend/
    /characters/{character}/skills/{skill}/ /characters/{character}/print/
    /characters/{character}/change/hp/ /characters/{character}/change/xp/
    /characters/{character}/change/coin/
"""
GMS = """
    /people/invitation/ /settings/ /settings/files/ /settings/rules/ /settings/skills/ /export/
    /delete/ /skills/{skill}/rename/ /skills/{skill}/merge/ /reward/ /characters/import/
    /characters/party.csv /characters/{character}/correct/ /everyone-rolls/?skill=Climb
    /sessions/{session}/title/ /sessions/{session}/merge/ /entries/{roll}/undo/
"""
ELSEWHERE = """
    / /health/ /sign-in/ /account/ /campaigns/new/ /campaigns/import/ /campaigns/1/notes/4/
    /campaigns/1/training/ /campaigns/1/training/?for=2 /campaigns/1/mentors/new/
    /campaigns/1/mentors/2/ /campaigns/1/courses/12/terms/ /campaigns/1/courses/12/decline/
    /campaigns/1/characters/1/study/1/1/ /campaigns/1/characters/1/study/1/1/?weeks=6
    /campaigns/1/characters/1/study/with/2/3/
"""

each_campaign = pytest.mark.parametrize("name", FIRST.campaigns)


def unanswered(device, paths):
    statuses = {path: device.get(path).status_code for path in paths}
    return {path: status for path, status in statuses.items() if status != 200}


def addresses(table, paths):
    """With the player's own seat and character filled in."""
    character = table.rows("sheets_character")[0]
    keys = {
        "character": character["id"],
        "seat": character["seat_id"],
        "skill": table.skill("Climb"),
        "session": table.rows("sheets_gamesession")[-1]["id"],
        "roll": table.rows("sheets_entry", kind="roll")[0]["number"],
    }
    return [table.url + path.format(**keys) for path in paths.split()]


@each_campaign
def test_the_gms_pages_open(site, name):
    assert not unanswered(site.gm, addresses(Table(site, FIRST.campaigns[name]), EVERYONES + GMS))


@each_campaign
def test_a_players_pages_open(site, name):
    table = Table(site, FIRST.campaigns[name])
    assert not unanswered(site.player, addresses(table, EVERYONES))
    own = table.rows("sheets_character")[0]["name"]
    assert site.player.get(f"{table.url}/sheet/").headers["Location"] == f"{table.sheet_url(own)}/"


def test_the_other_pages_open(site):
    assert not unanswered(site.gm, ELSEWHERE.split())
    invitation = FIRST.access["invitation"]
    ways_in = [FIRST.access["seat_link"], invitation, f"{invitation}again/"]
    assert not unanswered(site.device(), ways_in)


@each_campaign
def test_every_old_sheet_recap_and_kind_of_entry_has_its_page(site, name):
    table = Table(site, FIRST.campaigns[name])
    entries = table.rows("sheets_entry")
    shapes = {(each["kind"], *sorted(each["facts"])): each["number"] for each in entries}
    paths = [
        *(f"/entries/{number}/" for number in shapes.values()),
        *(f"/history/?before={number}" for number in range(21, len(entries), 20)),
        *(f"/characters/{each['id']}/" for each in table.rows("sheets_character")),
        *(f"/sessions/{each['id']}/" for each in table.rows("sheets_gamesession")),
    ]
    assert not unanswered(site.player, [table.url + path for path in paths])


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ({"q": "ALTAR"}, [17]),
        ({"character": 7}, [159]),
        ({"skill": 3, "kind": "correction"}, [111, 112]),
        ({"kind": "bought"}, [59, 61, 63, 168]),
        ({"session": 2}, [151, 152]),
        ({"session": "downtime", "before": 4}, [1, 2, 3]),
        ({"since": "2025-03-21", "until": "2025-03-21"}, [151, 152, 153, 154]),
        ({"result": "success", "before": 18}, [16, 17]),
        ({"result": "failure", "before": 20}, [15, 19]),
        ({"result": "earned", "before": 20}, [17, 18]),
        ({"result": "undone", "before": 37}, [28, 30, 36]),
    ],
)
def test_the_logs_filters_find_what_they_did(site, query, numbers):
    said = FIRST.csv("letters/log-gm.csv")
    found = site.gm.csv("/campaigns/1/history/log.csv", **query)
    assert gist(found) == gist([said[n - 1] for n in numbers])
    site.gm.read("/campaigns/1/history/", **query)
