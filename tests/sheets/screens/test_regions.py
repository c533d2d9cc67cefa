"""A page that is patched with its regions comes out as if it were drawn afresh."""

from collections import Counter
from contextlib import suppress
from datetime import timedelta
from pkgutil import walk_packages

import pytest
import time_machine
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.test import Client, override_settings
from django.urls import reverse
from django.utils import timezone

import sheets
from campaign.config import epoch
from campaign.config.cache import store
from campaign.features import installed
from campaign.guards import fingerprint
from campaign.writing.writes import begin_write
from rules import notation
from rules.clock import Unit
from rules.refusal import Refusal
from sheets.api.actions import make_token
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.clock.actions import moves, timers
from sheets.dice.actions import roll_dice
from sheets.discord import actions as discord
from sheets.gear import actions as gear
from sheets.log.actions import notes, undo
from sheets.models import Counter as Counted
from sheets.models import Course, Skill
from sheets.party.tonight import actions as tonight
from sheets.rolling.actions import calls
from sheets.training.actions import courses, mentors, seeking
from sheets.training.terms import with_mentor
from sheets.tv import actions as tv
from tests.games import WEIGHTS, Game
from tests.moves import LuckyDice
from tests.open_pages import NO_CACHE, OpenPage, steady
from tests.sheets.clock.moving import now
from tests.table import Table, fresh


@pytest.fixture
def table(db):
    table = Table(announce_sealed=False)
    table.moss = table.character("Moss", {"Climb": "NOVICE+VERSE"}, seat=table.other)
    table.act(editing.edit, table.wren, gear="Torches x6\nSleep 2d8 1/1", scores={"STR": 9})
    table.act(editing.correct, table.wren, {"Climb": 12})
    return table


@pytest.mark.slow
def test_only_what_a_write_touched_is_sent(table):
    pages = [
        OpenPage(table, table.owner, "sheet", table.wren),
        OpenPage(table, table.other, "sheet", table.moss),
        OpenPage(table, table.gm, "party"),
        OpenPage(table, table.gm, "party-skills"),
    ]

    def sent(seat, route, *args, **said):
        assert table.post(seat, route, *args, **said).status_code == 302
        parts = [page.catch_up() for page in pages]
        for page in pages:
            page.assert_as_if_fresh()
        return parts

    failure, own = {"skill": "Climb", "real": "on", "faces": "1"}, (table.owner, "roll", table.wren)
    first = ["book-offer outcome", "book-offer others outcome", "book-offer lately latest"]
    assert sent(*own, **failure) == [*first, "latest"]
    assert sent(*own, **failure) == ["outcome", "others", "lately latest", "latest"]
    assert sent(*own, use="Sleep 2d8")[0] == "gear outcome controls"
    assert sent(table.owner, "count-gear", table.wren, less="Torches") == [
        "gear outcome",
        "others",
        "lately latest",
        "latest",
    ]
    assert sent(table.gm, "step-hp", table.wren, amount="-1") == [
        "moments who outcome",
        "others",
        "lately latest tonight",
        "latest",
    ]
    assert sent(table.other, "roll", table.moss, **failure | {"faces": "6 8"}) == [
        "moments others",
        "moments skills outcome",
        "moments lately latest ask",
        "moments everyone latest",
    ]
    assert sent(table.owner, "edit-notes", table.wren, notes="Wet") == ["page"] * 4

    def a_turn():
        return sent(table.gm, "pass-time", unit="turns", shown=fingerprint(now(table)))

    assert a_turn() == ["page"] * 4  # the day now shows
    torch = {"name": "Torch", "length": 1, "unit": "turns", "character": table.wren.pk}
    assert sent(table.owner, "start-timer", table.wren, **torch)[0] == "moments time outcome"
    assert a_turn() == [
        "moments time others",
        "moments time others",
        "moments lately latest tonight dice clock",
        "moments latest",
    ]


def test_a_page_is_drawn_whole_after_a_restore_a_lapse_or_for_another_seat(table):
    table.act(tonight.lend, table.wren, table.other)
    table.roll("Climb", 1)
    page = OpenPage(table, table.other, "sheet", table.wren)
    assert page.catch_up() == ""
    page.drawn = page.drawn.replace(epoch.current(), "another")
    assert page.catch_up() == "page"
    page.client = table.client(table.gm)
    assert page.catch_up() == "page"
    page.client = table.client(table.other)
    assert (page.catch_up(), "Roll Climb" in page.html) == ("page", True)
    with time_machine.travel(timezone.now() + timedelta(hours=7)):
        assert (page.catch_up(), "Roll Climb" in page.html) == ("page", False)


@pytest.mark.parametrize("practice", [False, True])
def test_a_call_that_lapsed_does_not_come_back_with_the_next_game_session(table, practice):
    began = timezone.now()
    table.roll("Climb", 1, practice=practice)
    table.act(calls.call, [fresh(table.wren)], "Search", ask=True, practice=practice)
    with time_machine.travel(began + timedelta(hours=5 if practice else 7)):
        page = OpenPage(table, table.owner, "party")
    with time_machine.travel(began + timedelta(hours=8)):
        table.roll("Climb", 1, character=table.moss)
        page.catch_up()
        assert "The GM asks Wren" not in page.html + page.fetch().text
        page.assert_as_if_fresh()


def test_nor_does_a_loan(table):
    table.act(tonight.lend, table.wren, table.other)
    table.roll("Climb", 1)
    table.act(editing.set_counters, table.wren, {Counted.HP: 3})
    with time_machine.travel(timezone.now() + timedelta(hours=7)):
        page = OpenPage(table, table.other, "party")
        table.roll("Climb", 6, 8, character=table.moss)
        page.catch_up()
        assert 'data-as="wound"' not in page.html
        page.assert_as_if_fresh()


@pytest.mark.parametrize("how", [{"shown": True}, {"guild": "Sextons", "shared": ["Poison"]}])
def test_a_skill_that_only_a_known_mentor_has_is_redrawn_under_its_new_name(table, how):
    table.act(editing.edit, table.wren, guild="Sextons")
    table.act(mentors.write_down, None, {"Poison": 36}, name="Ash", **how)
    table.act(mentors.write_down, None, {"Venom": 36}, name="Yew")
    poison, venom = Skill.objects.filter(name__in=["Poison", "Venom"]).order_by("name")
    page = OpenPage(table, table.owner, "training")
    assert "Poison" in page.html
    for action, to in (skill_list.rename_skill, "Toxin"), (skill_list.merge_skills, venom):
        table.act(action, poison, to)
        page.catch_up()
        page.assert_as_if_fresh()


def test_no_key_or_token_is_cached(table):
    cache.clear()
    for route, *args in ("sheet", table.wren), ("party",):
        assert 'name="key"' in table.get(table.gm, route, *args).text
    kept = b"".join(each.pickled for each in store.values())
    assert b"<form" in kept
    assert b'name="key"' not in kept
    assert b"csrf" not in kept


@pytest.mark.slow
def test_no_secret_write_changes_what_a_player_is_sent(table):
    table.roll("Climb", 1)
    table.act(moves.pass_time, 1, Unit.TURNS)
    shown = table.act(mentors.write_down, None, {"Climb": 30}, name="Ash", shown=True)
    routes = ("sheet", table.wren), ("sheet", table.moss), ("party",), ("history",), ("training",)
    pages = [OpenPage(table, table.other, *route) for route in routes]
    pages += [OpenPage(table, table.other, route) for route in ("party-skills", "alerts")]
    gm, party = OpenPage(table, table.gm, "party"), [fresh(table.wren), fresh(table.moss)]

    def secretly(action, *args, **kwargs):
        made = table.act(action, *args, **kwargs)
        assert [page.catch_up() for page in pages] == [""] * len(pages), action
        for page in pages:
            page.assert_as_if_fresh()
        gm.catch_up()
        gm.assert_as_if_fresh()
        return made

    entry = secretly(roll_dice, table.moss, notation.read("d6 trap"), sealed=True, note="A pit")
    secretly(notes.add_note, entry, "Deep")
    secretly(notes.edit_note, entry.notes.first(), "A shallow pit")
    secretly(undo.undo, entry)
    secretly(calls.call, party, "Smell", ask=False, sealed=True)
    secretly(calls.call_check, party, "STR", ask=False, sealed=True)
    secretly(calls.roll_dice_for, party, notation.read("d4"), sealed=True)
    secretly(gear.retype, "gm", "Orcs x6")
    secretly(gear.count, "gm", "Orcs", -1)
    secretly(mentors.write_down, None, {"Poison": 36, "Venom": 36}, name="Yew", guild="Sextons")
    secretly(mentors.write_down, shown, {}, notes="The traitor")
    poison, venom = Skill.objects.filter(name__in=["Poison", "Venom"])
    secretly(skill_list.rename_skill, poison, "Toxin")
    secretly(skill_list.merge_skills, poison, venom)
    asking = with_mentor(fresh(table.wren), shown.skills.get())
    secretly(lambda write: courses.ask(write, asking, 2), by=table.owner)
    secretly(courses.offer, Course.objects.get(), weeks=1, fee=0, quest="")
    secretly(courses.decline, Course.objects.get())
    check = secretly(timers.start, None, "Wandering check", 2, Unit.TURNS, secret=True)
    secretly(timers.lengthen, check, 1)
    secretly(timers.cancel, check)
    sought = secretly(seeking.seek, table.wren, "Swim", by=table.owner)
    secretly(seeking.answer, sought, word="Try the docks")
    secretly(seeking.close, sought, by=table.owner)
    secretly(discord.connect, "1", "a-token")
    secretly(make_token, "Bot", "a-secret", by=table.owner)


class Evening(Game):
    """Players move too, and mostly as they do in a scene."""

    weights = dict.fromkeys(WEIGHTS, 1) | {"roll": 16, "throw": 4, "count": 4, "hp": 4, "note": 2}
    weights |= {"call": 3, "sealed": 3, "lend": 2, "pick_one": 1, "spell": 2, "ask_check": 1}
    weights |= {"ask_dice": 1, "pass_time": 5, "timer": 4}

    def step(self):
        [move] = self.random.choices(list(self.weights), self.weights.values())
        who = fresh(self.pick(self.party))
        theirs = "roll", "count", "hp", "note", "spell", "timer", "seek"
        is_players = move in theirs and self.number(0, 2)
        self.now += timedelta(minutes=1)
        by, dice = who.player if is_players else self.table.gm, LuckyDice(self.random)
        with suppress(Refusal, PermissionDenied), begin_write(by, dice, self.now) as write:
            getattr(self, move)(write, who)

    def go_home(self, write, who):
        self.now += timedelta(hours=7)
        raise Refusal("Nothing is written.")

    def hp(self, write, who):
        editing.set_counters(write, who, {Counted.HP: self.number(0, 9)})

    def lend(self, write, who):
        tonight.lend(write, who, self.pick([None, self.table.owner, self.table.other]))

    def pick_one(self, write, who):
        tonight.pick(write, [who])

    def spell(self, write, who):
        dice = notation.read(self.pick(["d8 Arrows", "STR d20 <= 9"]))
        line = "" if dice.target else "On the mule\tArrows"
        calls.roll_or_answer(write, who, dice, line=line, note=self.pick(["", "Aimed"]))

    def ask_check(self, write, who):
        editing.edit(write, who, scores={"STR": 9})
        calls.call_check(write, [who], "STR", ask=True)

    def ask_dice(self, write, who):
        calls.roll_dice_for(write, [who], notation.read("d8 Arrows"), ask=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "system", "announced"),
    [(1, "letters", True), (2, "letters", False), (3, "pips", False), (5, "ticks", True)],
)
def test_after_any_write_a_patched_page_is_as_if_fresh(db, seed, system, announced):
    rules = {"announce_sealed": announced} | ({"buy_rolls": True} if system == "letters" else {})
    game, sent = Evening(seed, system, rules), Counter()
    table, (wren, moss) = game.table, game.party
    table.act(tv.switch_on)
    display = reverse("tv", args=[fresh(table.campaign).tv_code])
    with time_machine.travel(game.now, tick=False) as clock:
        pages = [OpenPage(table, table.owner, "sheet", each) for each in (wren, moss)]
        pages += [OpenPage(table, table.gm, "sheet", wren), OpenPage(table, table.other, "history")]
        pages.append(OpenPage(table, table.owner, "training" if system == "letters" else "party"))
        for route in "party", "party-skills":
            pages += [OpenPage(table, seat, route) for seat in (table.gm, table.other)]
        for _ in range(36):
            game.step()
            clock.move_to(game.now)
            for page in game.random.sample(pages, 4):  # the others fall further behind
                sent.update(page.catch_up().split())
                page.assert_as_if_fresh()
            shown = Client().get(display).text
            with override_settings(CACHES=NO_CACHE):
                assert steady(shown) == steady(Client().get(display).text)
    assert sent.keys() >= {"page", "others", "outcome", "lately", "skills", "everyone", "ask"}
    assert "time" in sent


def test_every_features_events_are_listed():
    found = {
        module.name
        for module in walk_packages(sheets.__path__, "sheets.")
        if "events" in module.name.split(".") and not module.ispkg
    }
    listed = {module.__name__ for feature in installed for module in feature.events}
    assert found - listed == {"sheets.log.events"}
