"""A campaign with a GM and two players, and short ways to play at it."""

import re
import secrets
from contextlib import contextmanager
from html import unescape
from io import BytesIO

from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaign.accounts.visitors import new_account
from campaign.models import Campaign
from campaign.seats import seating
from campaign.seats.founding import found_campaign
from campaign.writing.writes import begin_write
from rules.dice import TypedDice
from rules.skill_lines import Line, read_lines
from sheets.api import tokens
from sheets.api.actions import make_token
from sheets.campaigns.skill_list.actions import set_lines
from sheets.characters.actions import creation
from sheets.log.actions import undo
from sheets.models import Character, Entry
from sheets.rolling.actions import rolls
from sheets.skills.queries import sheet_rows


class Table:
    """`gm`, `owner` and `other` are seats. `wren` is the owner's character."""

    def __init__(self, system="letters", listed=("Climb", "Search"), wren=True, **house_rules):
        self.campaign = Campaign(name="The Test Road", system=system, house_rules=house_rules)
        with transaction.atomic():
            self.gm = found_campaign(self.campaign, "Gail", new_account("Gail"))
        with self.write() as write:
            lines = read_lines("\n".join(listed), (), 100)
            has_bases = write.campaign.rules.has_bases
            set_lines(write, [line for _, line in lines] if has_bases else map(Line, listed))
            self.owner = seating.add(write, "Olive", new_account("Olive"))
            self.other = seating.add(write, "Otto", new_account("Otto"))
        self.clients = {}
        if wren:
            self.wren = self.character("Wren", seat=self.owner, hp=9, hp_max=11)

    @contextmanager
    def write(self, by=None, dice=None, now=None):
        typed = None if dice is None else TypedDice(map(str, dice))
        with begin_write(by or self.gm, typed, now) as write:
            yield write

    def act(self, action, *args, by=None, dice=None, now=None, **kwargs):
        """Take an action as a view does: with what it changes fetched inside the turn."""
        with self.write(by, dice, now) as write:
            return action(write, *map(fresh, args), **kwargs)

    def character(self, name, skills=None, **details):
        parse = fresh(self.campaign).rules.parse
        values = {skill: parse(label) for skill, label in (skills or {}).items()}
        ticked = [skill for skill, label in (skills or {}).items() if label.endswith("*")]
        return self.act(creation.copy_from_paper, name, values, ticked=ticked, **details)

    def roll(self, skill, *dice, character=None, **kwargs):
        character = character or self.wren
        return self.act(rolls.roll, character, skill, dice=dice or None, **kwargs)[0]

    def undo(self, entry, **kwargs):
        return self.act(undo.undo, entry, **kwargs)

    def sheet(self, character=None):
        character = Character.objects.get(pk=(character or self.wren).pk)
        label = character.campaign.rules.label
        return {r.name: label(r.value) + "*" * r.ticked for r in sheet_rows(character)}

    def entries(self, kind=None):
        found = Entry.with_secrets.filter(campaign=self.campaign).order_by("number")
        return list(found.filter(kind=kind) if kind else found)

    def client(self, seat):
        if seat not in self.clients:
            self.clients[seat] = Client()
            self.clients[seat].force_login(seat.account)
        return self.clients[seat]

    def bot(self, seat):
        """A client with a token that has all of that seat's rights, and no cookies."""
        rights = {"may_roll": True, "sees_secrets": True}
        self.act(make_token, secrets.token_hex(4), secret := tokens.new(), by=seat, **rights)
        return Client(headers={"Authorization": f"Bearer {secret}"})

    def sees_call(self, character):
        """What a roll from that sheet, as it is now, says of the call that it shows."""
        sheet = self.get(self.gm, "sheet", character).text
        said = re.findall(r'form="roll" name="(answering|terms)" value="([^"]*)"', sheet)
        return {name: unescape(value) for name, value in said}

    def url(self, name, *args):
        """A route in this campaign. An entry stands for its number, any other model for its key."""
        keys = [a.number if isinstance(a, Entry) else getattr(a, "pk", a) for a in args]
        return reverse(name, args=[self.campaign.pk, *keys])

    def get(self, seat, route, /, *args, **query):
        return self.client(seat).get(self.url(route, *args), query)

    def post(self, seat, route, /, *args, headers=None, **data):
        """As from a page that was drawn just now, unless `data` says what an older one showed."""
        data, url = {"key": secrets.token_hex(8)} | data, self.url(route, *args)
        response = self.client(seat).post(url, data, headers=headers)
        if guards := missing_guards(response, data):
            return self.client(seat).post(url, guards | data, headers=headers)
        return response


def missing_guards(refusal, sent):
    """A form that is refused for lack of its guard is shown again with it."""
    if refusal.status_code != 422 or {"seen", "shown", "terms"} & sent.keys():
        return {}
    inputs = re.findall(
        r'name="(seen|shown|terms)" value="([^"]*)"', refusal.text.split("<main")[-1]
    )
    return {name: unescape(value) for name, value in reversed(inputs)}


def fresh(thing):
    return rows_of(type(thing)).get(pk=thing.pk) if hasattr(thing, "_meta") else thing


def rows_of(model):
    return getattr(model, "with_secrets", model.objects)


def png():
    Image.new("RGB", (256, 256), "teal").save(out := BytesIO(), "PNG")
    return out.getvalue()


def text(response):
    """What a page, or some HTML, says without its markup."""
    html = response if isinstance(response, str) else response.getvalue().decode()
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def form_data(response):
    """What a browser would send if the page's form were submitted untouched."""
    form = response.context["form"]
    sent = {}
    for field in form:
        if field.widget_type == "checkbox":
            sent |= {field.name: "on"} if field.value() else {}
        elif (value := field.field.widget.format_value(field.value())) is not None:
            sent[field.name] = value
    return sent


def campaign_models():
    return [*apps.get_app_config("sheets").get_models(), Campaign]


def everything():
    """Every row of every campaign, for showing that something changed nothing."""
    return {m.__name__: list(rows_of(m).order_by("pk").values()) for m in campaign_models()}


def raw_rows():
    """The same rows as the database gives them: far quicker, for a test that looks very often."""
    rows = {}
    with connection.cursor() as cursor:
        for meta in (model._meta for model in campaign_models()):
            cursor.execute(f"SELECT * FROM {meta.db_table} ORDER BY {meta.pk.column}")
            rows[meta.db_table] = cursor.fetchall()
    return rows


def same_sign_in(client, **options):
    """A new client with a copy of its cookies, for a request that will be rolled back."""
    twin = Client(**options)
    twin.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    return twin
