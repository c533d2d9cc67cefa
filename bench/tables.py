"""Campaigns to measure."""

from dataclasses import dataclass
from datetime import timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.test import Client

from campaign.accounts.visitors import new_account
from campaign.models import Campaign, Seat
from campaign.seats import seating
from campaign.seats.founding import found_campaign
from campaign.writing.writes import Write, begin_write
from rules.dice import RandomDice
from rules.skill_lines import Line
from sheets.api import tokens
from sheets.api.actions import make_token
from sheets.campaigns.skill_list.actions import set_lines
from sheets.characters.actions import creation, editing
from sheets.discord import actions as discord
from sheets.growth.actions import open_growth
from sheets.log import record
from sheets.models import Character, Counter, Effect, Entry, GameSession, Note, Status
from sheets.models.discord import Topic
from sheets.rolling.actions import rolls

SKILLS = [f"Skill {letter}" for letter in "ABCDEFGHIJKLMNO"]
EVENING = 80  # entries
NOTES = ["the bell tower, in the rain", "past the sleeping dogs", "down the well on a wet rope"]


@dataclass
class Table:
    campaign: Campaign
    gm: Seat
    party: list[Character]

    def cookie(self, seat: Seat | None) -> str:
        assert seat
        assert seat.account
        client = Client()
        client.force_login(seat.account)
        return client.cookies[settings.SESSION_COOKIE_NAME].value

    def token(self, seat: Seat | None) -> str:
        assert seat
        secret = tokens.new()
        with begin_write(seat) as write:
            make_token(write, secret[-8:], secret, may_roll=True, sees_secrets=True)
        return f"Bearer {secret}"


def seat_table(
    players: int, skills: list[str] = SKILLS, trained: int = 4, system: str = "letters"
) -> Table:
    campaign = Campaign(name="Benchmark", system=system)
    with transaction.atomic():
        gm = found_campaign(campaign, "GM", new_account("GM"))
        with begin_write(gm) as write:
            set_lines(write, [Line(skill, n % 6) for n, skill in enumerate(skills)])
            party = [
                creation.copy_from_paper(
                    write,
                    f"Character {n}",
                    {skill: 7 + (n + i) % 17 for i, skill in enumerate(skills[:trained])},
                    seat=seating.add(write, f"Player {n}", new_account(f"Player {n}")),
                    hp=9,
                    hp_max=9,
                )
                for n in range(players)
            ]
    return Table(campaign, gm, party)


def in_ticks(skills: int) -> Table:
    """Eight characters who have raised a quarter of their skills, after two evenings."""
    names = SKILLS + [f"Skill {n}" for n in range(len(SKILLS), skills)]
    table = seat_table(8, names, skills // 4, "ticks")
    with begin_write(table.gm) as write:
        play_evening(table, write)
        open_growth(write)
        play_evening(table, write)
    return table


def post_everything(table: Table) -> None:
    with begin_write(table.gm) as write:
        discord.connect(write, "1", "token")
        discord.choose(write, {Topic.ROLLS: True})


def play_evening(table: Table, write: Write) -> None:
    random = Random(1)
    for n in range(EVENING):
        character = random.choice(table.party)
        assert character.seat
        character.seat.campaign = write.campaign
        own = Write(character.seat, RandomDice(random), write.now)
        rolls.roll(own, character, random.choice(SKILLS), note=NOTES[n % 3] * (n % 10 == 0))
    record.close_session(write)


def with_history(entries: int) -> Table:
    """Eight characters. The first and last evenings are played, and those between are copies."""
    table = seat_table(8)
    with begin_write(table.gm) as write:
        play_evening(table, write)
        played = list(write.campaign.entries.filter(kind="roll", earned=0).order_by("number"))
        while write.campaign.last_entry < entries - EVENING:
            copy_evening(write, played)
        play_evening(table, write)
        fallen = creation.copy_from_paper(write, "The fallen", {SKILLS[0]: 20})
        editing.set_status(write, fallen, Status.DEAD, cause="the bell")
    return table


def copy_evening(write: Write, played: list[Entry]) -> None:
    """Rolls with a tenth noted, two of them undone, and a wound that heals."""
    campaign, first = write.campaign, write.campaign.last_entry + 1
    began = write.now - timedelta(days=1)

    def like(model: Entry, **changes: object) -> Entry:
        campaign.last_entry += 1
        fields = {f.attname: getattr(model, f.attname) for f in Entry._meta.concrete_fields}
        return Entry(**fields | {"id": None, "number": campaign.last_entry, "at": began} | changes)

    copies = Entry.objects.bulk_create(like(played[n % len(played)]) for n in range(EVENING - 6))
    plain = {"success": None, "chance": 0, "expected": 0}
    undo = {"of": first, "kind": "roll", "why": ""}
    Entry.objects.bulk_create(
        like(each, kind="undo", undoes_id=each.pk, facts=each.facts | undo, **plain)
        for each in copies[:2]
    )
    hurt = copies[0]
    wounds = Entry.objects.bulk_create(like(hurt, kind="counter", **plain) for _ in range(4))
    Effect.objects.bulk_create(
        Effect(entry=e, character_id=hurt.character_id or 0, counter=Counter.HP, before=a, after=b)
        for e, (a, b) in zip(wounds, [(9, 7), (7, 9)] * 2, strict=True)
    )
    Note.objects.bulk_create(
        Note(campaign=campaign, entry=each, seat_id=each.seat_id, at=began, text=text, folded=text)
        for each, text in zip(copies[::10], NOTES * 3, strict=False)
    )
    GameSession.objects.create(
        campaign=campaign,
        number=campaign.game_sessions.count() + 1,
        began=began,
        first_entry=first,
        last_entry=campaign.last_entry,
    )
