"""`skillbook demo`, from the command to the pages. script/check-wheel runs this on a wheel."""

import re
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.campaign.visitors import browser, press_continue
from tests.server import Server, skillbook

pytestmark = pytest.mark.slow


def test_the_demo_prints_links_to_a_campaign_under_way(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = skillbook(tmp_path, "demo", "--entries", 120)
    assert (result.returncode, result.stderr) == (0, "")
    links = dict(line.split(": ") for line in result.stdout.splitlines())
    assert list(links) == ["GM", "Player", "Display", "Token"]

    with closing(sqlite3.connect(tmp_path / "skillbook.sqlite3")) as database:
        query = "SELECT name, system, last_entry FROM campaign_campaign ORDER BY id"
        campaigns = database.execute(query).fetchall()
    assert [each[:2] for each in campaigns] == [
        ("The Salt Road", "letters"),
        ("Barrow Hill", "pips"),
        ("The Fog Office", "ticks"),
    ]
    assert 100 <= campaigns[0][2] <= 180

    with Server(tmp_path) as server, browser(server) as gm, browser(server) as player:
        party, sheet = press_continue(gm, links["GM"]), press_continue(player, links["Player"])
        assert party.url.path == "/campaigns/1/"
        assert "The Salt Road" in party.text
        assert 'aria-label="Roll ' in sheet.text
        files = re.findall(r'"(/static/[^"]+)"', sheet.text)
        assert {player.get(path).status_code for path in files} == {200}
        for code, dice in {"de": "Würfel", "es": "Dados", "fr": "Dés"}.items():
            assert dice in player.get(sheet.url.path, headers={"Accept-Language": code}).text
        assert "The Salt Road" in player.get(urlsplit(links["Display"]).path).text
        bearer = {"Authorization": f"Bearer {links['Token']}"}
        assert gm.get("/api/v1/campaigns/1", headers=bearer).json()["seat"]["is_gm"] is False
        party = gm.get("/api/v1/campaigns/1/characters", headers=bearer).json()
        assert any(each["may_roll"] for each in party)


def test_a_silly_number_of_entries_is_refused(tmp_path):
    result = skillbook(tmp_path, "demo", "--entries", -1)
    assert (result.returncode, result.stderr) == (1, "--entries goes from 0 to 1,000,000.\n")
