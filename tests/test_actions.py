"""Every action, called by every kind of person with no view in between.

An action that is not in ACTIONS fails the suite.
"""

import inspect
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model

from campaign.models import Knock, Seat
from campaign.seats import actions as seats
from campaign.writing.writes import Write
from rules import notation
from rules.clock import Unit
from rules.creation import Choices
from rules.refusal import Refusal
from sheets.abilities.actions import set_abilities
from sheets.api import actions as api
from sheets.campaigns import actions as campaigns
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import creation, editing
from sheets.clock.actions import moves, timers
from sheets.dice import actions as dice
from sheets.discord import actions as discord
from sheets.fields import actions as field_actions
from sheets.gear import actions as gear
from sheets.growth import actions as growth
from sheets.history import actions as sessions
from sheets.house_rules import actions as house_rules
from sheets.levels import actions as levels
from sheets.log.actions import cancelling, notes, undo
from sheets.models import (
    Counter,
    Course,
    GameSession,
    Mentor,
    Note,
    Seeking,
    SheetField,
    Skill,
    Timer,
)
from sheets.party import actions as party
from sheets.party.tonight import actions as tonight
from sheets.portraits import actions as portraits
from sheets.rolling.actions import calls, rolls
from sheets.spreadsheets import actions as spreadsheets
from sheets.training.actions import courses, mentors, seeking, weeks
from sheets.tv import actions as tv
from tests.routes import GM, MEMBERS, OWNER, furnish
from tests.table import Table, everything, fresh

TERMS = {"weeks": 2, "fee": 0, "quest": ""}

# Who may, the action, its arguments and any keywords. A name in braces is one of `things`.
D6 = notation.read("d6")
ACTIONS = [
    (GM, seats.set_role, ["{seat}"], {"is_gm": True}),
    (OWNER, seats.retire, ["{seat}"]),
    (GM, seats.replace_invitation, []),
    (GM, seats.finish_checking_people, []),
    (GM, seats.answer_knock, ["{knock}"], {"admit": True}),
    (GM, campaigns.change_settings, [], {"name": "Mine"}),
    (OWNER, creation.create, ["Moss", Choices("Lore")], {"seat": "{seat}"}),
    (OWNER, creation.copy_from_paper, ["Moss", {}], {"seat": "{seat}"}),
    (GM, creation.copy_from_paper, ["Moss", {}]),
    (OWNER, editing.edit, ["{wren}"], {"gear": "Rope"}),
    (GM, editing.edit, ["{wren}"], {"thief": True}),
    (OWNER, editing.offer_to_teach, ["{wren}", False]),
    ({"owner"}, editing.offer_to_teach, ["{wren}", True]),
    (OWNER, editing.set_status, ["{wren}", "dead"]),
    (OWNER, editing.write_epitaph, ["{wren}"], {"cause": "A fall"}),
    (OWNER, editing.set_counters, ["{wren}", {Counter.HP: 1}]),
    (GM, editing.correct, ["{wren}", {"Climb": 12}]),
    (GM, sessions.start, []),
    (GM, sessions.end, []),
    (GM, sessions.set_title, ["{session}", "Wet boots"]),
    (MEMBERS, sessions.set_write_up, ["{session}", "We ran."]),
    (GM, sessions.split, ["{entry}"]),
    (GM, sessions.merge, ["{session}"]),
    (GM, house_rules.set_rules, [], {"buy_rolls": True}),
    (OWNER, levels.set_level, ["{wren}", 2]),
    (OWNER, levels.place, ["{wren}", {"Climb": 3}]),
    (OWNER, levels.roll_all, ["{wren}"]),
    (MEMBERS, notes.add_note, ["{entry}", "Ha"]),
    ({"owner"}, notes.edit_note, ["{note}", "Ha"]),
    (OWNER, undo.undo, ["{entry}"]),
    (OWNER, growth.set_ticks, ["{wren}", {"Climb": True}]),
    (GM, growth.open_growth, []),
    (OWNER, growth.grow, ["{wren}"]),
    (GM, growth.grow_for, [[]]),
    (GM, skill_list.set_lines, [[]]),
    (GM, party.reward, [["{wren}"]], {"xp": 5}),
    (GM, calls.call, [["{wren}"], "Climb"], {"ask": True}),
    (GM, calls.stop_waiting, []),
    (OWNER, rolls.roll, ["{wren}", "Climb"]),
    (GM, rolls.roll, ["{wren}", "Climb"], {"sealed": True}),
    (OWNER, rolls.roll, ["{wren}", "Climb"], {"practice": True}),
    (MEMBERS, cancelling.cancel, ["a-one-time-key"]),
    (GM, skill_list.delete_skill, ["{skill}"]),
    (GM, seats.hand_on, ["{seat}"]),
    (OWNER, seats.rename, ["{seat}", "Nia"]),
    (OWNER, portraits.set_colour, ["{wren}", "plum"]),
    (OWNER, portraits.set_picture, ["{wren}", b"picture"]),
    (OWNER, dice.roll_dice, ["{wren}", D6]),
    (GM, dice.roll_dice, [None, D6]),
    (GM, dice.reveal_dice, ["{entry}"]),
    (GM, calls.roll_dice_for, [[], D6]),
    (GM, calls.call_check, [["{wren}"], "STR"], {"ask": True}),
    (OWNER, calls.roll_or_answer, ["{wren}", D6]),
    (GM, field_actions.add_field, ["Luck"]),
    (GM, field_actions.add_missing, [[{"name": "Luck"}]]),
    (GM, field_actions.add_old_school, []),
    (GM, field_actions.change_field, ["{field}"], {"name": "Armour"}),
    (GM, field_actions.move_field, ["{field}", "{field}"]),
    (GM, field_actions.remove_field, ["{field}"]),
    (OWNER, field_actions.set_values, ["{wren}", {}]),
    (OWNER, field_actions.step_pool, ["{wren}", "{field}", -1]),
    (GM, set_abilities, [{"STR": "Might"}]),
    (OWNER, field_actions.set_mark, ["{wren}", 2000]),
    (OWNER, gear.count, ["{wren}", "torches", -1]),
    (OWNER, gear.refill, ["{wren}", "Spells:"]),
    (OWNER, gear.add, ["{wren}", "Rope"]),
    (MEMBERS, gear.add, ["party", "Rope"]),
    (GM, gear.add, ["gm", "Reaction 2d6"]),
    (OWNER, gear.change, ["{wren}", "torches", "Rope"]),
    (OWNER, gear.remove, ["{wren}", "torches"]),
    (OWNER, gear.retype, ["{wren}", "Rope"]),
    (OWNER, gear.give, ["{wren}", "torches", "party"]),
    (OWNER, gear.pay, ["{wren}", "party", 1]),
    (MEMBERS, api.make_token, ["Dice bot", "a-secret"]),
    (MEMBERS, api.revoke_token, ["a-digest"]),
    (GM, discord.connect, ["1", "a-token"]),
    (GM, discord.choose, [{"rolls": True}]),
    (GM, discord.ask_for_test, []),
    (GM, discord.disconnect, []),
    (GM, tv.switch_on, []),
    (GM, tv.replace_link, []),
    (GM, tv.switch_off, []),
    (GM, tonight.pick, [["{wren}"]]),
    (OWNER, tonight.lend, ["{wren}", None]),
    (GM, calls.call_check, [["{wren}"], "STR"], {"ask": False}),
    (OWNER, calls.roll_or_answer, ["{wren}", D6]),
    (OWNER, courses.mark_seen, ["{course}"]),
    (GM, rolls.reveal, ["{entry}"]),
    (GM, rolls.reveal_all, [99]),
    (OWNER, rolls.buy_roll, ["{wren}"]),
    (GM, skill_list.set_list, [["Lore"]]),
    (GM, skill_list.rename_skill, ["{skill}", "Scale"]),
    (GM, skill_list.merge_skills, ["{skill}", "{skill}"]),
    (GM, spreadsheets.import_party, [[], []]),
    (OWNER, courses.ask, ["{course}", 2]),
    (GM, courses.approve, ["{course}"]),
    (GM, courses.start, ["{course}"], TERMS),
    (GM, courses.offer, ["{course}"], TERMS),
    (OWNER, courses.accept, ["{course}"]),
    (GM, courses.decline, ["{course}"]),
    (OWNER, courses.withdraw, ["{course}"]),
    (OWNER, courses.stop, ["{course}"]),
    (GM, courses.finish_quest, ["{course}"]),
    (GM, courses.reopen_teacher, ["{course}"]),
    (GM, courses.lift_bar, ["{wren}", "{skill}"]),
    (GM, mentors.write_down, ["{mentor}", {}], {"shown": False}),
    (OWNER, weeks.roll_week, ["{course}"]),
    (GM, courses.waive_fee, ["{course}"]),
    (OWNER, weeks.roll_remaining, ["{course}"]),
    (GM, weeks.pass_week, [[]]),
    (OWNER, seeking.seek, ["{wren}", "Lore"]),
    (GM, seeking.answer, ["{seeking}", "{mentor}"]),
    (OWNER, seeking.close, ["{seeking}"]),
    (GM, moves.pass_time, [1, Unit.DAYS]),
    (GM, moves.set_day, [40]),
    (GM, moves.set_rates, [], {"healing": 1, "upkeep": 5}),
    (OWNER, timers.start, ["{wren}", "Light", 6, Unit.TURNS]),
    (MEMBERS, timers.start, [None, "Light", 6, Unit.TURNS]),
    (GM, timers.start, [None, "Light", 6, Unit.TURNS], {"secret": True}),
    (OWNER, timers.lengthen, ["{timer}", 1]),
    (OWNER, timers.cancel, ["{timer}"]),
]


def things(table):
    keys = furnish(table)
    models = {"seat": Seat, "knock": Knock, "session": GameSession, "note": Note}
    models |= {"skill": Skill, "course": Course, "mentor": Mentor, "field": SheetField}
    models |= {"seeking": Seeking, "timer": Timer}
    found = {name: model.objects.get(pk=keys[name]) for name, model in models.items()}
    found |= {"wren": table.wren, "entry": found["note"].entry}
    return {f"{{{name}}}": thing for name, thing in found.items()}


def filled(value, known):
    if isinstance(value, list):
        return [filled(each, known) for each in value]
    return fresh(known.get(value, value)) if isinstance(value, str) else value


def takes_a_write(function):
    first = next(iter(inspect.signature(function).parameters.values()), None)
    return first is not None and first.annotation is Write


def test_every_action_is_listed():
    """That is: each public function of an `actions` module that takes a write."""
    root, found = Path(__file__).parents[1], set()
    for package in "campaign", "sheets":
        for each in walk_packages([str(root / package)], f"{package}."):
            if "actions" in each.name.split("."):
                found |= {
                    function
                    for name, function in inspect.getmembers(import_module(each.name), callable)
                    if inspect.isfunction(function)
                    and function.__module__ == each.name
                    and not name.startswith("_")
                    and takes_a_write(function)
                }
    assert found == {function for _, function, *_ in ACTIONS}
    assert all(hasattr(function, "__wrapped__") for function in found), "One lacks @action"


def test_who_may(table):
    known = things(table)
    people = {"gm": table.gm, "owner": table.owner, "other": table.other, "outsider": Table().gm}
    before = everything()
    for allowed, action, arguments, *keywords in ACTIONS:
        for who, seat in people.items():
            args = filled(arguments, known)
            kwargs = {name: filled(value, known) for name, value in dict(*keywords).items()}
            given = [*args, *kwargs.values(), *(a for b in args if type(b) is list for a in b)]
            if who == "outsider" and not any(isinstance(each, Model) for each in given):
                continue  # it would act on their own campaign
            with transaction.atomic():
                try:
                    with suppress(Refusal), table.write(seat) as write:
                        action(write, *args, **kwargs)
                except PermissionDenied:
                    assert who not in allowed, (action.__name__, who)
                else:
                    assert who in allowed, (action.__name__, who)
                transaction.set_rollback(True)
    assert everything() == before


def test_a_refused_action_leaves_nothing_though_its_write_goes_on(table):
    dead = table.character("Dob")
    table.act(editing.set_status, dead, "dead")
    before = len(table.entries())
    with table.write() as write:
        with pytest.raises(Refusal, match="Dob is dead"):
            calls.call(write, [fresh(table.wren), fresh(dead)], "Juggle", ask=False)
        assert not write.acted
        editing.set_counters(write, fresh(table.wren), {Counter.HP: 1})
    assert [(e.number, e.kind) for e in table.entries()[before:]] == [(before + 1, "counter")]
    assert "Juggle" not in table.sheet()
    assert not fresh(table.campaign).playing_until
