"""Odd values in every form and filter: no 500, no half-made change and no live markup.

The forms are read from the pages in ROUTES, so a new field is tried without being listed.
"""

import os
import re
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import resolve, reverse

from campaign.models import Account, Campaign, Seat
from campaign.seats import seating
from campaign.web import rates
from sheets.campaigns.skill_list import actions as skill_list
from sheets.characters.actions import editing
from sheets.files.audit import differences
from sheets.history import actions as history
from sheets.levels import actions as levels
from sheets.log.actions import notes
from sheets.models import Character, Mentor, Skill
from sheets.rolling.actions import calls
from sheets.training.actions import courses, mentors
from sheets.training.terms import with_mentor
from tests.forms import TYPED, Form, Page
from tests.routes import ROUTES, furnish, lacking, to_crawl
from tests.table import Table, raw_rows, same_sign_in

pytestmark = pytest.mark.slow

MARKUP = "\"' onx=1 ></textarea></title><x-x>"
ODD = [
    *("", " \t\r\n", "x" * 20_000, "9" * 5000, "-1", "0", str(2**31), str(2**63), "1e308", "nan"),
    *("a\0b", "\0", "\u202eשלום عليكم", "🎲" * 60, "İß" * 30, "²", "٣", "1,5", "%s{0}{{ 7 }}\\"),
    *("=1+1", "0001-01-01", "9999-12-31", "../../", "//elsewhere.example", "/\r\nX: y", "/[", "[]"),
    MARKUP,
]
TRIES = int(os.environ.get("BAD_INPUT_TRIES", 1))  # values for each field: more is a longer search

# Typed in first, so that a form is refused for its odd value and not for a gap.
SOUND = {"amount": "+1", "xp": "10", "name": "Newt", "username": "newt", "password": "a long rope"}
SOUND |= {"text": "A note", "skill": "Swim", "other": "Swim", "pasted": "Name,Climb\nNewt,"}
SOUND |= {"other-1": "Ride", "other-1-value": "d12", "place-other": "3"}
# What the dialog for real dice adds to any form, and the parameters that no page links to.
REAL_DICE = {"real": ["on"], "asked": [""], "accepted": [""], "faces": ["1"], "face": [""]}
UNLINKED = {"roll", "before", "next", "weeks", "fee", "quest", "for", "character"}


def busy_table(system, words):
    """A table with most of its buttons on show, and `words` wherever people type."""
    table = Table(system, buy_rolls=True)
    things = furnish(table)
    Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True, name=words)
    Campaign.objects.filter(pk=table.campaign.pk).update(name=words)
    Seat.objects.filter(pk=table.owner.pk).update(name=words)
    table.act(skill_list.set_list, ["Climb", "Search", words])
    texts = dict.fromkeys(
        ["class_name", "background", "gear", "notes", "private_notes", "guild"], words
    )
    table.act(editing.edit, table.wren, name=words, thief=True, slots=1, xp=0, **texts)
    table.act(levels.set_level, table.wren, 3)
    table.undo(table.roll(words, note=words), why=words)
    table.roll(words, sealed=True, note=words)
    session = table.campaign.game_sessions.get()
    table.act(history.set_title, session, words)
    table.act(history.set_write_up, session, words)
    table.act(notes.add_note, session, words)
    table.act(calls.call, [table.wren], words, ask=True)
    table.act(seating.add, f"{words}!")
    if system == "letters":
        texts = dict.fromkeys(["name", "place", "quest", "guild", "notes"], words)
        mentor = table.act(mentors.write_down, None, {words: 30}, shown=True, **texts)
        table.act(courses.stop, table.wren.courses.get())  # so that Wren may ask for another
        asking, offered, studying = (table.character(name, seat=table.owner) for name in "ABC")
        with table.write() as write:
            asked = courses.ask(write, with_mentor(asking, mentor.skills.get()), 2)
            other = courses.ask(write, with_mentor(offered, mentor.skills.get()), 2)
            courses.offer(write, other, weeks=1, fee=0, quest=words, word=words)
            begun = with_mentor(studying, mentor.skills.get())
            courses.start(write, begun, weeks=2, fee=0, quest="")
        things["course"] = asked.pk
    return table, things


def address(name, things):
    return reverse(name, args=[things[key] for key in ROUTES[name][2].split()])


def read(url, response):
    assert response.status_code < 500
    is_html = "html" in response.get("Content-Type", "")
    page = Page(url, (response.getvalue() * is_html).decode())
    assert not page.markup & {"onx", "x-x"}, f"live markup at {url}"
    return page


def routes_at(table):
    """tests/test_routes.py shows that those which its system lacks are not found."""
    missing = lacking(table.campaign.rules)
    return {
        name: route
        for name, route in to_crawl(table.campaign.system).items()
        if name not in missing
    }


def every_page(table, things):
    for seat in (table.gm, table.owner, None):
        client = table.client(seat) if seat else Client()
        for name, (_, methods, _) in routes_at(table).items():
            if "GET" in methods:
                url = address(name, things)
                yield client, name, read(url, client.get(url))


def send(client, form, values, before, htmx=False):
    """Whatever it changes is checked and then taken back."""
    data = {name: SOUND.get(name, sent) for name, sent in form.values.items()}
    rates.counts.clear()
    visitor = same_sign_in(client, headers={"HX-Request": "true"} if htmx else {})
    with transaction.atomic():
        url = form.action if form.method == "post" else urlsplit(form.action).path
        response = getattr(visitor, form.method)(url, data | values)
        page = read(url, response)
        if response.status_code >= 400:
            assert raw_rows() == before
        elif form.method == "post":
            cache.clear()  # an earlier write, since rolled back, reached the same revision
            assert not [fault for each in Campaign.objects.all() for fault in differences(each)]
            if (location := response.get("Location")) and not htmx:
                assert location.startswith("/")
                assert not location.startswith("//")
                read(location, visitor.get(location))
        transaction.set_rollback(True)
    return page


def every_form(table, things, after_each_page=lambda client, name: None):
    """One of each kind, with who may send it. Routes that show no button get a bare form."""
    found, parameters = {}, set(UNLINKED)

    def gather(client, page):
        for form in page.forms():
            names = frozenset(re.sub(r"\d+", "", name) for name in form.values)
            route = resolve(urlsplit(form.action).path).url_name
            found.setdefault((route, form.method, names), (client, form))

    for client, name, page in every_page(table, things):
        after_each_page(client, name)
        parameters |= page.parameters
        gather(client, page)
    gm = table.client(table.gm)
    source = next(form for (route, *_), (_, form) in found.items() if route == "import-party")
    gather(gm, send(gm, source, {}, raw_rows()))

    bare = Form(values={name: ["a-one-time-key"] for name in ("key", "next", "shown")})
    for name, (_, methods, _) in ROUTES.items():
        url = address(name, things)
        if "POST" in methods and name not in {route for route, *_ in found}:
            found[name, "post"] = gm, replace(bare, method="post", action=url)
        if "GET" in methods:
            found[name, "get"] = gm, Form("get", url, dict.fromkeys(sorted(parameters), ()))
    # Adding the samples takes seconds, and reads nothing from its form.
    routes = routes_at(table).keys() - {"add-samples"}
    return [(key[0], *each) for key, each in found.items() if key[0] in routes]


def assert_every_field_states_its_limit(forms):
    unlimited = {
        (route, name)
        for route, _, form in forms
        for name, said in form.inputs.items()
        if (said["type"] in TYPED and "maxlength" not in said)
        or (said["type"] == "number" and not {"min", "max"} <= set(said))
    }
    # A browser would cut a long paste short without a word, so the server holds these to theirs.
    pasted = {("import-party", "pasted"), ("import-party", "mended"), ("write-up", "write_up")}
    assert unlimited == pasted


@pytest.mark.parametrize(
    "system", [pytest.param("letters", marks=pytest.mark.on_postgresql), "pips", "ticks"]
)
def test_odd_values_at_a_table_whose_every_text_is_markup(db, system):
    random, visited = Random(system), set()
    furnish(Table())
    foreign = [str(model.objects.latest("pk").pk) for model in (Seat, Character, Skill, Mentor)]
    table, things = busy_table(system, MARKUP)
    forms = every_form(table, things, lambda client, name: visited.add(name))
    assert visited == {name for name, route in routes_at(table).items() if "GET" in route[1]}
    assert "&lt;x-x&gt;" in table.get(table.gm, "history").text
    before = raw_rows()
    assert_every_field_states_its_limit(forms)
    for route, client, form in forms:
        kinds = {re.sub(r"\d+", "", name): [name] for name in reversed(form.values)}
        kinds.pop("csrfmiddlewaretoken", None)
        if not form.buttons and form.method == "get":
            kinds = {"all at once": list(form.values)}
        if route in ("roll", "roll-all", "roll-week"):
            form = replace(form, values=form.values | REAL_DICE)
            kinds |= {name: [name] for name in REAL_DICE}
        for names in kinds.values():
            for odd in random.sample(ODD + foreign, min(TRIES, len(ODD + foreign))):
                try:
                    send(
                        client, form, dict.fromkeys(names, odd), before, htmx=random.random() < 0.5
                    )
                except Exception as fault:
                    fault.add_note(f"{form.method} {form.action}: {names} = {odd[:70]!r}")
                    raise
