"""Real servers post to a stand-in: several at once, and after a kill."""

from contextlib import ExitStack

import pytest

from tests.faults.game import Game, new_key, seed
from tests.faults.postgresql import url
from tests.server import Server, eventually
from tests.sheets.discord.standin import ADDRESS, ID, TOKEN
from tests.table import missing_guards


@pytest.fixture(params=["sqlite", "pgbouncer"])
def database_url(request):
    if request.param == "sqlite":
        yield ""
        return
    postgres = request.getfixturevalue("postgres")
    with postgres.pgbouncer() as port:
        yield url(port, postgres.new_database().rpartition("/")[2])


def test_two_servers_post_once_and_a_stalled_webhook_holds_up_nothing(
    tmp_path, database_url, discord
):
    tables = [seed(tmp_path, database_url) for _ in range(2)]
    discord.stalled.add("5")
    with ExitStack() as stack:
        one, two = (
            stack.enter_context(Server(tmp_path, database_url, SKILLBOOK_DISCORD_API=discord.api))
            for _ in range(2)
        )
        stalled, game, same = Game(one, **tables[0]), Game(one, **tables[1]), Game(two, **tables[1])
        send(stalled, "", url=ADDRESS.replace(ID, "5"))
        send(stalled, "test/")
        eventually(lambda: discord.calls)
        roll(stalled)

        send(game, "", url=ADDRESS)
        send(same, "topics/", rolls="on")
        for count, each in enumerate([game, same, game], 1):
            roll(each)
            eventually(lambda count=count: told(discord) >= count)

        discord.answers.append((503, {}, ""))
        roll(same)
        eventually(lambda: "Last failure" in game.request("GET", page(game), game.gm).text)
        one.kill()
        two.kill()
        two.start()
        eventually(lambda: told(discord) >= 4, 60)
        assert told(discord) == 4
        assert TOKEN not in one.output() + two.output()
        assert " ERROR " not in one.output() + two.output()


def told(discord):
    return sum(
        line.startswith("Wren: Climb") for post in discord.posts for line in post.split("\n")
    )


def page(game):
    return f"{game.sheet.partition('characters/')[0]}settings/discord/"


def send(game, path, **fields):
    response = game.request("POST", page(game) + path, game.gm, data={"key": new_key(), **fields})
    if guards := missing_guards(response, fields):
        send(game, path, **guards, **fields)
    else:
        assert response.status_code < 400


def roll(game):
    data = {"key": new_key(), "skill": "Climb"}
    assert game.request("POST", f"{game.sheet}roll/", data=data).status_code < 400
