"""Every route, tried by every kind of person. A route that is not in ROUTES fails the suite."""

import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse

from campaign.models import Account
from campaign.web import rates
from rules.systems import SYSTEMS
from sheets.tv import actions as tv
from tests.routes import (
    ANYONE,
    API_ROUTES,
    MEMBERS,
    ROUTES,
    SIGNED_IN,
    furnish,
    lacking,
    to_crawl,
    views,
)
from tests.table import Table, everything, fresh, raw_rows, same_sign_in

PARTICULAR = list(to_crawl("pips"))


def test_every_route_is_listed():
    assert sorted(name for name, _ in views(get_resolver())) == sorted(ROUTES | API_ROUTES)


@pytest.fixture(scope="module", params=SYSTEMS)
def furnished(request, django_db_setup, django_db_blocker):
    """A table's things, everybody's client, and the outsider's campaign. No test's changes last."""
    cache.clear()
    with django_db_blocker.unblock(), transaction.atomic():
        table, elsewhere = Table(request.param), Table(request.param)
        things = furnish(table)
        elsewhere.act(tv.switch_on)
        Account.objects.filter(seats=table.gm).update(is_host=True, may_make_campaigns=True)
        clients = {who: table.client(getattr(table, who)) for who in MEMBERS}
        clients |= {"outsider": elsewhere.client(elsewhere.gm), "stranger": Client()}
        yield things, clients, fresh(elsewhere.campaign)
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def empty_caches(request):
    """What is cached of a furnished table stays true from one test to the next."""
    rates.counts.clear()
    if "furnished" not in request.fixturenames:
        cache.clear()


@pytest.mark.parametrize("name", PARTICULAR)
@pytest.mark.slow
def test_who_may(db, furnished, name):
    assert_who_may(furnished, name)


@pytest.mark.parametrize("furnished", ["letters"], indirect=True)
@pytest.mark.parametrize("name", [name for name in ROUTES if name not in PARTICULAR])
@pytest.mark.slow
def test_who_may_where_every_system_is_alike(db, furnished, name):
    assert_who_may(furnished, name)


def assert_who_may(furnished, name):
    """A wrong method's refusal is the same in every system, so it is tried in one."""
    allowed, methods, arguments = ROUTES[name]
    things, clients, elsewhere = furnished
    is_lacking = name in lacking(elsewhere.rules)
    url = reverse(name, args=[things[key] for key in arguments.split()])
    known = MEMBERS if "campaign" in arguments.split() else SIGNED_IN
    before = raw_rows()

    for who in ANYONE:
        for method in ("GET", "POST") if elsewhere.system == "letters" else methods.split():
            with transaction.atomic():
                client = same_sign_in(clients[who])
                data = {"key": "a-one-time-key"} if method == "POST" else {}
                response = getattr(client, method.lower())(url, data)
                status, _sent = response.status_code, response.getvalue()  # which closes a file
                if who not in allowed or method == "GET":
                    assert raw_rows() == before, (who, method)
                transaction.set_rollback(True)
            if method not in methods:
                expected = {403, 404, 405}
            elif is_lacking:
                expected = {404} if who in allowed else {403, 404}
            elif who in allowed:
                expected = {200, 302, 422}
            else:
                is_a_secret = name == "close-seeking"
                expected = {403} if who in known and not is_a_secret else {404}
            assert status in expected, (who, method)


@pytest.mark.parametrize("name", [n for n, route in ROUTES.items() if " " in route[2]])
def test_another_campaigns_things_are_not_found(db, furnished, name):
    _, methods, arguments = ROUTES[name]
    things, clients, elsewhere = furnished
    theirs = things | {"campaign": elsewhere.pk, "tv": elsewhere.tv_code}
    theirs["first"] = things["entry"]  # every campaign has an entry 1
    client = same_sign_in(clients["outsider"])
    before = raw_rows()
    url = reverse(name, args=[theirs[key] for key in arguments.split()])
    for method in methods.lower().split():
        response = getattr(client, method)(url, {"key": "a-one-time-key"})
        assert response.status_code == 404
    assert raw_rows() == before


@pytest.mark.parametrize("name", API_ROUTES)
def test_who_may_by_token(table, name):
    allowed, method, arguments = API_ROUTES[name]
    elsewhere = Table()
    things = {"campaign": table.campaign.pk, "character": table.wren.pk}
    url = reverse(name, args=[things[key] for key in arguments.split()])
    clients = {who: table.bot(getattr(table, who)) for who in MEMBERS}
    clients["outsider"] = elsewhere.bot(elsewhere.gm)
    clients["stranger"] = table.client(table.gm)  # who has every cookie, and no token
    refusals = {"other": 403, "outsider": 404, "stranger": 401} if allowed else {}

    def ask(who, url):
        return clients[who].generic(method, url, '{"skill": "Climb"}', "application/json")

    for who in ANYONE:
        before, response = everything(), ask(who, url)
        if who in allowed:
            assert response.status_code == (201 if method == "POST" else 200), who
        else:
            assert response.status_code == refusals.get(who, 404), who
            assert response.json()["detail"]
        assert (everything() != before) == (who in allowed and method == "POST"), who
    if "character" in arguments:
        assert ask("gm", table.url(name, elsewhere.wren)).status_code == 404
