"""Making a token, and every way in which one ends."""

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from campaign import limits
from campaign.accounts import passwords
from campaign.accounts.visitors import new_account
from campaign.models import Campaign, Receipt, Seat
from campaign.seats import actions as seats
from campaign.seats import seating
from sheets.campaigns.deleting import delete_campaign
from sheets.characters.actions import editing
from sheets.models import Token
from tests.sheets.api.test_api import log, roll
from tests.table import Table, everything, text


def make(table, name="Dice bot", key="a-one-time-key", by=None, **ticks):
    return table.post(by or table.owner, "tokens", name=name, key=key, **ticks)


def bot_from(made):
    return Client(headers={"Authorization": f"Bearer {made.context['secret']}"})


def status(table, secret):
    bot = Client(headers={"Authorization": f"Bearer {secret}"})
    return bot.get(table.url("api:campaign")).status_code


def test_a_token_is_shown_once_and_kept_nowhere(table):
    made = make(table)
    secret = made.context["secret"]
    assert (made.status_code, status(table, secret)) == (200, 200)
    assert secret in made.text
    later = table.get(table.owner, "tokens").text
    assert "Revoke Dice bot" in later
    sessions = [session.get_decoded() for session in Session.objects.all()]
    kept = repr([later, everything(), list(Receipt.objects.values()), sessions])
    assert secret not in kept
    assert "a-one-time-key" not in kept
    assert "Revoke Dice bot" not in table.get(table.gm, "tokens").text


def test_a_resent_form_makes_no_second_token_and_revives_none(table):
    secret = make(table).context["secret"]
    assert make(table).context["secret"] == secret
    assert "You have a token called Dice bot" in text(make(table, "dice BOT", "another-key"))
    digest = Token.objects.get().digest
    table.post(table.gm, "revoke-token", digest=digest)
    assert status(table, secret) == 200
    for _ in range(2):
        assert table.post(table.owner, "revoke-token", digest=digest).status_code == 302
    assert "has been revoked" in text(make(table))
    assert (status(table, secret), Token.objects.count()) == (401, 0)


def test_a_form_resent_with_other_ticks_does_not_pass_off_the_first_token(table):
    make(table, may_roll="on")
    assert "You have a token called Dice bot" in text(make(table))


def test_a_token_rolls_only_if_its_maker_ticked_that(table):
    overlay, dice = bot_from(make(table, "Overlay")), bot_from(make(table, may_roll="on"))
    before = everything()
    refused = roll(table, overlay, {"skill": "Climb"})
    assert refused.status_code == 403
    assert "tick “May roll”" in refused.json()["detail"]
    assert everything() == before
    assert roll(table, dice, {"skill": "Climb"}).status_code == 201
    for bot, may in (overlay, False), (dice, True):
        assert bot.get(table.url("api:characters")).json()[0]["may_roll"] is may
        assert bot.get(table.url("api:character", table.wren)).json()["may_roll"] is may
    listed = text(table.get(table.owner, "tokens"))
    assert "Overlay Only reads" in listed
    assert "Dice bot May roll" in listed


@pytest.mark.parametrize("announced", [True, False])
def test_a_token_shows_secrets_only_if_its_maker_ticked_that(db, announced):
    table = Table(show_odds=False, announce_sealed=announced)
    table.act(editing.edit, table.wren, private_notes="A spy")
    table.roll("Climb", 2, sealed=True)

    def seen(bot):
        sheet = bot.get(table.url("api:character", table.wren)).json()
        last = bot.get(table.url("api:campaign")).json()["last_entry"]
        return sheet["private_notes"], sheet["skills"], last, log(table, bot)

    for seat in table.gm, table.owner:
        plain = bot_from(make(table, by=seat, may_roll="on"))
        assert seen(plain) == seen(table.bot(table.other))
        assert plain.get(table.url("api:campaign")).json()["seat"]["is_gm"] == seat.is_gm
        trusted = seen(bot_from(make(table, "Screen", by=seat, sees_secrets="on")))
        assert (trusted[0], trusted[-1]["entries"][-1]["sealed"]) == ("A spy", seat.is_gm)
        assert "Screen Only reads · Shows secrets" in text(table.get(seat, "tokens"))


def test_a_seat_has_only_so_many(table, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 1)
    make(table)
    assert "Revoke one first" in text(make(table, "Overlay"))


def retire_and_return(table):
    table.act(seats.retire, table.owner)
    table.act(seating.hand_over, table.owner, table.owner.account)


def delete_and_bring_back(table):
    delete_campaign(table.gm)
    Campaign.with_deleted.update(deleted_at=None)


ENDINGS = {
    "retired": retire_and_return,
    "link": lambda table: table.act(seating.hand_over, table.owner, new_account("Olive")),
    "knock": lambda table: table.act(seating.admit, table.owner, new_account("Olive")),
    "password": lambda table: passwords.choose(table.owner.account, "olive", "a long rope"),
    "deleted": delete_and_bring_back,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_token_ends_with_its_makers_hold_on_the_seat(table, ending):
    secret, others = make(table).context["secret"], table.bot(table.other)
    ENDINGS[ending](table)
    assert status(table, secret) == 401
    assert others.get(table.url("api:campaign")).status_code == (
        401 if ending == "deleted" else 200
    )


def test_a_token_follows_its_seats_role_and_outlasts_its_first_taking(table):
    bot = table.bot(table.other)
    Seat.objects.filter(pk=table.other.pk).update(account=None)
    table.act(seating.hand_over, table.other, new_account("Otto"))
    table.act(seats.hand_on, table.other)
    assert bot.get(table.url("api:campaign")).json()["seat"] == {"name": "Otto", "is_gm": True}
