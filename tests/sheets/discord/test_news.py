"""What a channel is told."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.config import epoch
from campaign.models import Campaign
from rules import notation
from sheets.campaigns.deleting import delete_campaign
from sheets.characters.actions import editing
from sheets.dice.actions import roll_dice
from sheets.discord import actions
from sheets.discord.markup import Item, Weight, escape, post_of
from sheets.history import actions as sessions
from sheets.levels import actions as levels
from sheets.rolling.actions import rolls
from tests.sheets.discord.standin import connect
from tests.sheets.training.school import School

NIGHT = 7 * 3600


def nearly(table, name="Moss"):
    """One lucky roll short of a new rating in Climb."""
    character, rules = table.character(name), table.campaign.rules
    short = next(filter(rules.is_one_short, range(rules.untrained, rules.top)))
    table.act(editing.correct, character, {"Climb": short})
    return character


def rate(table, character, **kwargs):
    return table.roll("Climb", 6, 6, character=character, **kwargs)


def test_by_default_ratings_levels_and_deaths_are_posted_from_now_and_once(table, discord):
    table.act(levels.set_level, table.wren, 2)
    moss = nearly(table)
    connect(table)
    table.roll("Search", 2)
    table.character("Newt", level=4)
    assert discord.hears() == ""
    rate(table, moss)
    table.act(levels.set_level, table.wren, 3)
    table.act(editing.set_status, moss, "dead", cause="a long fall")
    assert discord.calls == []
    rating, level, death = discord.hears().splitlines()
    assert "Moss" in rating
    assert "NOVICE" in rating
    assert level == "**Wren reached level 3**"
    assert "Moss died" in death
    assert "a long fall" in death
    assert discord.hears() == ""


def test_a_return_from_death_is_news_and_one_from_retirement_is_not(table, discord):
    connect(table)
    for status in "dead", "active", "retired", "active":
        table.act(editing.set_status, table.wren, status)
    assert discord.hears() == "**Wren died**\n**Wren is back in play**"


def test_a_corrected_rating_is_no_news(table, discord):
    connect(table)
    table.act(editing.correct, table.wren, {"Climb": 30})
    assert discord.hears() == ""


def test_a_topic_starts_when_it_is_switched_on(table, discord):
    connect(table, levels=False)
    table.act(levels.set_level, table.wren, 2)
    table.roll("Search", 2)
    table.act(sessions.end)
    table.act(actions.choose, {"rolls": True, "levels": True, "recaps": False})
    table.act(roll_dice, table.wren, notation.read("d20 axe"), dice=[17])
    assert discord.hears() == r"Wren: axe d20 \[17\] (real dice)"


def test_an_undone_entry_is_left_out_or_taken_back(table, discord):
    connect(table)
    table.undo(table.act(levels.set_level, table.wren, 2))
    assert discord.hears() == ""
    level = table.act(levels.set_level, table.wren, 3)
    discord.hears()
    table.undo(level)
    assert discord.hears() == "Undone: Wren reached level 3"


def test_a_sealed_roll_is_posted_when_it_is_revealed(table, discord):
    moss = nearly(table)
    connect(table, rolls=True)
    sealed = rate(table, moss, sealed=True)
    assert discord.hears() == ""
    table.act(rolls.reveal, sealed)
    roll, rating = discord.hears().splitlines()
    assert roll.startswith(r"Moss: Climb \[6\] Success")
    assert "NOVICE" in rating
    table.undo(sealed)
    assert discord.hears().splitlines() == [f"Undone: {roll}", f"Undone: {rating.strip('*')}"]


@pytest.mark.parametrize("lapses", [True, False])
def test_a_game_session_is_recapped_once(table, discord, lapses):
    rate(table, nearly(table))
    connect(table)
    assert discord.hears() == ""
    if not lapses:
        table.act(sessions.end)
    heading, best, *_ = discord.hears(NIGHT if lapses else 5).splitlines()
    assert heading == "### Session 1 has ended"
    assert best.startswith("- Moss")
    table.roll("Search", 2, now=discord.now)
    assert discord.hears() == ""
    assert discord.hears(NIGHT).startswith("### Session 2 has ended")


def test_a_game_session_that_lapsed_before_is_no_news(table, discord):
    table.roll("Search", 2, now=timezone.now() - timedelta(days=1))
    connect(table)
    assert discord.hears() == ""
    table.roll("Search", 2)
    assert discord.hears() == ""


def test_a_training_request_is_told_once_while_it_waits_and_names_nobody(db, discord):
    school = School()
    connect(school)
    school.tap(school.owner, "withdraw", school.ask())
    assert discord.hears() == ""
    school.ask()
    assert discord.hears() == "A training request is waiting for the GM."
    school.roll("Search", 2)
    assert discord.hears() == ""


def test_days_offline_are_summed_up_in_one_post(table, discord):
    connect(table, rolls=True)
    table.act(editing.set_status, table.character("Dob"), "dead")
    for _ in range(60):
        table.roll("Search", 2)
    discord.hears(3 * 24 * 3600)
    assert discord.hears() == ""
    [post] = discord.posts
    assert post.splitlines()[:5] == [
        "A lot has happened. In short:",
        "**Dob died**",
        "### Before the first game session",
        "- Dob died",
        "### Session 1 has ended",
    ]
    assert post.endswith("\n60 rolls were made.")


def test_no_post_is_longer_than_discord_allows():
    items = [Item(number, Weight.RATING, "🎲*" * 400) for number in range(50)]
    post = post_of([*items, Item(0, Weight.DEATH, "Dob died")])
    assert len(post.encode("utf-16-le")) // 2 <= 2000
    assert "Dob died" in post
    assert "49 more pieces of news" in post


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Wren O’Hara-Smith: 3/4 (ok)", "Wren O’Hara-Smith: 3/4 (ok)"),
        ("@everyone <@&1>", r"\@everyone \<\@&1>"),
        ("*a* _b_ ~~c~~ ||d|| `e` \\", r"\*a\* \_b\_ \~\~c\~\~ \|\|d\|\| \`e\` \\"),
        ("[a](https://b.test/c) :x:", r"\[a\](https\://b.test\/c) \:x:"),
        ("# a\n> b", r"\# a > b"),
        ("1. a", r"1\. a"),
    ],
)
def test_names_stay_text(typed, sent):
    assert escape(typed) == sent


def test_nobody_is_pinged_and_no_link_unfurls(table, discord):
    connect(table)
    table.act(editing.set_status, table.character("@here *x*"), "dead")
    discord.hears()
    content = r"**\@here \*x\* died**"
    assert discord.calls == [{"content": content, "allowed_mentions": {"parse": []}, "flags": 4}]


def test_posts_are_in_the_campaigns_language(table, discord):
    connect(table)
    Campaign.objects.update(language="de")
    table.act(levels.set_level, table.wren, 2)
    assert discord.hears() == "**Wren erreichte Stufe 2**"


def test_after_a_restore_posting_starts_from_now(table, discord, monkeypatch):
    connect(table)
    table.act(levels.set_level, table.wren, 2)  # it was waiting when the backup was made
    monkeypatch.setattr(epoch, "current", lambda: "restored")
    assert discord.hears() == ""
    table.act(levels.set_level, table.wren, 3)
    assert discord.hears() == "**Wren reached level 3**"


def test_a_deleted_campaign_is_silent_until_it_is_brought_back(table, discord):
    connect(table)
    table.act(levels.set_level, table.wren, 2)
    delete_campaign(table.gm)
    assert discord.hears() == ""
    Campaign.with_deleted.update(deleted_at=None)
    assert discord.hears() == "**Wren reached level 2**"
