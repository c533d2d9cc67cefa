import pytest

from campaign.guards import fingerprint
from campaign.models import Receipt
from sheets.levels import actions as levels
from sheets.models import Webhook
from tests.sheets.discord.standin import ADDRESS, ID, THREAD, TOKEN, connect
from tests.table import text


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {ADDRESS}\n",
        f"<{ADDRESS}>",
        f"{ADDRESS}/github",
        f"{ADDRESS}?wait=true",
        f"canary.discordapp.com/api/v10/webhooks/{ID}/{TOKEN}/",
        f"https://elsewhere.invalid/api/webhooks/{ID}/{TOKEN}",
    ],
)
def test_only_the_id_and_the_token_are_taken(table, pasted):
    connect(table, pasted)
    assert Webhook.objects.values_list("discord_id", "token").get() == (ID, TOKEN)


@pytest.mark.parametrize(
    ("pasted", "advice"),
    [
        ("", "Fill this in"),
        ("https://discord.com/channels/1/2", "not a webhook’s address"),
        (ADDRESS.removesuffix(TOKEN), "cut short"),
        (f"{ADDRESS}/../../users", "something added"),
        (ADDRESS * 2, "two addresses"),
        *(
            (ADDRESS + ending, "thread’s id")
            for ending in (
                *("?thread_id=", "?thread_id=news", "?thread_id=5x", f"?thread_id={'9' * 21}"),
                *("?thread_id=5&thread_id=6", "?threadId=5"),
                *("?thread_id=٥", "#thread_id=5", "?thread_name=news"),
            )
        ),
    ],
)
def test_a_mistyped_address_is_explained_and_not_echoed(table, pasted, advice):
    response = table.post(table.gm, "discord", url=pasted)
    assert response.status_code == 422
    assert advice in text(response)
    assert TOKEN not in response.text
    assert not Webhook.objects.exists()


def test_the_token_is_in_no_page_receipt_entry_or_file(table):
    connect(table)
    for route in "discord", "disconnect-discord", "export-campaign", "download-log":
        response = table.get(table.gm, route)
        assert response.status_code == 200
        assert TOKEN.encode() not in response.getvalue()
    assert TOKEN not in str(list(Receipt.objects.values()))


def test_a_test_is_sent_by_the_poster_and_once(table, discord):
    connect(table)
    for _ in range(2):
        table.post(table.gm, "test-discord")
    assert discord.calls == []
    assert "A test is on its way" in text(table.get(table.gm, "discord"))
    assert discord.hears() == "This is a test. Skillbook will post the news of The Test Road here."
    assert discord.hears() == ""


def test_a_stale_page_neither_replaces_nor_disconnects_another_webhook(table):
    connect(table)
    other = ADDRESS.replace(ID, "5")
    assert table.post(table.gm, "discord", url=other, shown=fingerprint(None)).status_code == 422
    assert table.post(table.gm, "disconnect-discord", shown=fingerprint(None)).status_code == 422
    table.post(table.gm, "disconnect-discord", shown=fingerprint(Webhook.objects.get()))
    assert not Webhook.objects.exists()


def test_two_gms_choices_are_both_kept(table):
    connect(table)
    shown = table.get(table.gm, "discord").context["topics"]
    ticked = {name: "on" for name, on in shown.current.items() if on}
    ticked["seen"] = shown.initial["seen"]
    table.post(table.gm, "discord-topics", **ticked | {"rolls": "on"})
    table.post(table.gm, "discord-topics", **ticked | {"deaths": ""})
    assert set(Webhook.objects.get().topics) == {"ratings", "levels", "requests", "recaps", "rolls"}


@pytest.mark.parametrize("ending", [f"?thread_id={THREAD}", f"/?wait=true&thread_id={THREAD}>"])
def test_every_post_goes_to_the_thread_that_was_pasted_last(table, discord, ending):
    for address in ADDRESS, ADDRESS + ending, ADDRESS:
        connect(table, address)
        table.post(table.gm, "test-discord")
        discord.hears()
        table.act(levels.set_level, table.wren, len(discord.posts) + 1)
        discord.hears()
    assert discord.posted_in == [None, None, THREAD, THREAD, None, None]


@pytest.mark.parametrize("ending", ["", "?thread_id=5"])
def test_a_forum_without_a_thread_that_it_knows_stops_and_says_what_to_paste(
    table, discord, ending
):
    discord.is_forum = True
    connect(table, ADDRESS + ending)
    for level in 2, 3:
        table.act(levels.set_level, table.wren, level)
        discord.hears()
    assert len(discord.calls) == 1
    assert "Discord needs a thread" in text(table.get(table.gm, "discord"))
    connect(table, f"{ADDRESS}?thread_id={THREAD}")
    table.act(levels.set_level, table.wren, 4)
    assert discord.hears() == "**Wren reached level 4**"
