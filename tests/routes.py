"""Every route with who may use it, and a table that has something at each address."""

from functools import cache

from django.urls import URLResolver, get_resolver

from campaign.accounts import links
from campaign.accounts.visitors import new_account
from campaign.models import Knock
from rules.clock import Unit
from sheets.clock.actions import moves, timers
from sheets.fields import actions as field_actions
from sheets.models import Note
from sheets.portraits import actions as portraits
from sheets.portraits import pictures
from sheets.training.actions import courses, mentors, seeking
from sheets.training.terms import with_mentor
from sheets.tv import actions as tv
from tests.table import fresh, png

ANYONE = {"gm", "owner", "other", "outsider", "stranger"}
SIGNED_IN = ANYONE - {"stranger"}
MEMBERS = {"gm", "owner", "other"}
OWNER = {"gm", "owner"}
GM = {"gm"}  # who is also the host here

# name: (who may, its methods, the arguments of its address)
ROUTES = {
    "home": (ANYONE, "GET", ""),
    "health": (ANYONE, "GET", ""),
    "bundle": (ANYONE, "GET", "bundle"),
    "language": (ANYONE, "POST", ""),
    "sign-in": (ANYONE, "GET POST", ""),
    "sign-out": (ANYONE, "GET POST", ""),
    "link": (ANYONE, "GET POST", "link"),
    "join": (ANYONE, "GET POST", "code"),
    "come-back": (ANYONE, "GET POST", "code"),
    "account": (SIGNED_IN, "GET POST", ""),
    "open-link": (ANYONE, "GET POST", ""),
    "second-device": (SIGNED_IN, "GET POST", ""),
    "allow-campaigns": (GM, "POST", "account"),
    "new-campaign": (GM, "GET POST", ""),
    "add-samples": (GM, "POST", ""),
    "people": (MEMBERS, "GET", "campaign"),
    "tokens": (MEMBERS, "GET POST", "campaign"),
    "revoke-token": (MEMBERS, "POST", "campaign"),
    "replace-invitation": (GM, "GET POST", "campaign"),
    "set-role": (GM, "GET POST", "campaign seat"),
    "rename-account": (SIGNED_IN, "GET POST", ""),
    "rename-seat": (OWNER, "GET POST", "campaign seat"),
    "download-backup": (GM, "GET", ""),
    "hand-on": (GM, "GET POST", "campaign seat"),
    "bring-back-campaign": (GM, "POST", "deleted"),
    "delete-skill": (GM, "GET POST", "campaign skill"),
    "remove-seat": (OWNER, "GET POST", "campaign seat"),
    "people-checked": (GM, "POST", "campaign"),
    "seat-link": (GM, "GET POST", "campaign seat"),
    "answer-knock": (GM, "POST", "campaign knock"),
    "settings": (GM, "GET POST", "campaign"),
    "party": (MEMBERS, "GET", "campaign"),
    "party-skills": (MEMBERS, "GET", "campaign"),
    "who-is-best": (GM, "GET", "campaign"),
    "party-skill": (MEMBERS, "GET", "campaign skill"),
    "my-sheet": (MEMBERS, "GET", "campaign"),
    "copy-from-paper": (MEMBERS, "GET POST", "campaign"),
    "import-party": (GM, "GET POST", "campaign"),
    "download-party": (GM, "GET", "campaign"),
    "sheet": (MEMBERS, "GET", "campaign character"),
    "roll": (OWNER, "GET POST", "campaign character"),
    "edit-character": (OWNER, "GET POST", "campaign character"),
    "edit-notes": (OWNER, "GET POST", "campaign character"),
    "step-hp": (OWNER, "POST", "campaign character"),
    "portrait": (OWNER, "GET POST", "campaign character"),
    "picture": (MEMBERS, "GET", "campaign character"),
    "gm-dice": (GM, "GET POST", "campaign"),
    "fields": (GM, "GET", "campaign"),
    "add-field": (GM, "GET POST", "campaign"),
    "add-old-school": (GM, "POST", "campaign"),
    "change-field": (GM, "GET POST", "campaign field"),
    "move-field": (GM, "POST", "campaign field"),
    "remove-field": (GM, "GET POST", "campaign field"),
    "set-values": (OWNER, "GET POST", "campaign character"),
    "step-pool": (OWNER, "POST", "campaign character"),
    "type-pool": (OWNER, "GET POST", "campaign character pool"),
    "abilities": (GM, "GET POST", "campaign"),
    "set-mark": (OWNER, "GET POST", "campaign character"),
    "retype-gear": (OWNER, "GET POST", "campaign character"),
    "add-gear": (OWNER, "GET POST", "campaign character"),
    "change-gear": (OWNER, "GET POST", "campaign character"),
    "move-coin": (OWNER, "GET POST", "campaign character"),
    "count-gear": (OWNER, "POST", "campaign character"),
    "type-count": (OWNER, "GET POST", "campaign character"),
    "refill-gear": (OWNER, "POST", "campaign character"),
    "remove-gear": (OWNER, "POST", "campaign character"),
    "give-gear": (OWNER, "POST", "campaign character"),
    "pick-tonight": (GM, "GET POST", "campaign"),
    "lend": (OWNER, "GET POST", "campaign character"),
    "discord": (GM, "GET POST", "campaign"),
    "discord-topics": (GM, "POST", "campaign"),
    "test-discord": (GM, "POST", "campaign"),
    "disconnect-discord": (GM, "GET POST", "campaign"),
    "tv-link": (GM, "GET POST", "campaign"),
    "replace-tv-link": (GM, "GET POST", "campaign"),
    "switch-tv-off": (GM, "GET POST", "campaign"),
    "tv": (ANYONE, "GET", "tv"),
    "tv-overlay": (ANYONE, "GET", "tv"),
    "tv-picture": (ANYONE, "GET", "tv character"),
    "set-status": (OWNER, "GET POST", "campaign character"),
    "change-counter": (OWNER, "GET POST", "campaign character counter"),
    "correct": (GM, "GET POST", "campaign character"),
    "create": (MEMBERS, "GET POST", "campaign"),
    "preview-character": (MEMBERS, "GET", "campaign"),
    "set-level": (OWNER, "GET POST", "campaign character"),
    "spend": (OWNER, "GET POST", "campaign character"),
    "roll-all": (OWNER, "POST", "campaign character"),
    "buy-roll": (OWNER, "POST", "campaign character entry"),
    "tick-by-hand": (OWNER, "GET POST", "campaign character"),
    "grow": (OWNER, "POST", "campaign character"),
    "open-growth": (GM, "GET POST", "campaign"),
    "grow-for": (GM, "POST", "campaign"),
    "reward": (GM, "GET POST", "campaign"),
    "rules": (MEMBERS, "GET", "campaign"),
    "files": (GM, "GET", "campaign"),
    "export-campaign": (GM, "GET", "campaign"),
    "delete-campaign": (GM, "GET POST", "campaign"),
    "import-campaign": (GM, "GET POST", ""),
    "house-rules": (GM, "GET POST", "campaign"),
    "skills": (GM, "GET", "campaign"),
    "rename-skill": (GM, "GET POST", "campaign skill"),
    "merge-skill": (GM, "GET POST", "campaign skill"),
    "everyone-rolls": (GM, "GET POST", "campaign"),
    "stop-waiting": (GM, "POST", "campaign"),
    "reveal": (GM, "GET POST", "campaign entry"),
    "cancel": (MEMBERS, "POST", "campaign"),
    "alerts": (MEMBERS, "GET", "campaign"),
    "see-course": (OWNER, "POST", "campaign course"),
    "training": (MEMBERS, "GET", "campaign"),
    "offer-to-teach": (OWNER, "POST", "campaign character"),
    "ask-mentor": (OWNER, "GET POST", "campaign character mentor skill"),
    "ask-tutor": (OWNER, "GET POST", "campaign character character skill"),
    "lift-bar": (GM, "POST", "campaign character skill"),
    "new-mentor": (GM, "GET POST", "campaign"),
    "mentor": (GM, "GET POST", "campaign mentor"),
    "show-mentor": (GM, "POST", "campaign mentor"),
    "pass-week": (GM, "POST", "campaign"),
    "seek": (OWNER, "GET POST", "campaign character"),
    "answer-seeking": (GM, "GET POST", "campaign seeking"),
    "close-seeking": (OWNER, "POST", "campaign seeking"),
    "pass-time": (GM, "GET POST", "campaign"),
    "set-day": (GM, "GET POST", "campaign"),
    "start-timer": (OWNER, "GET POST", "campaign character"),
    "start-party-timer": (MEMBERS, "GET POST", "campaign"),
    "start-gm-timer": (GM, "GET POST", "campaign"),
    "timer": (OWNER, "GET POST", "campaign timer"),
    "cancel-timer": (OWNER, "POST", "campaign timer"),
    "downtime": (MEMBERS, "GET", "campaign first"),
    "approve": (GM, "POST", "campaign course"),
    "change-terms": (GM, "GET POST", "campaign course"),
    "decline": (GM, "GET POST", "campaign course"),
    "waive-fee": (GM, "POST", "campaign course"),
    "finish-quest": (GM, "POST", "campaign course"),
    "reopen-teacher": (GM, "POST", "campaign course"),
    "accept": (OWNER, "POST", "campaign course"),
    "withdraw": (OWNER, "POST", "campaign course"),
    "roll-week": (OWNER, "POST", "campaign course"),
    "stop-course": (OWNER, "GET POST", "campaign course"),
    "history": (MEMBERS, "GET", "campaign"),
    "download-log": (MEMBERS, "GET", "campaign"),
    "print-sheet": (MEMBERS, "GET", "campaign character"),
    "print-party": (MEMBERS, "GET", "campaign"),
    "print-blank": (MEMBERS, "GET", "campaign"),
    "records": (MEMBERS, "GET", "campaign"),
    "fallen": (MEMBERS, "GET", "campaign"),
    "epitaph": (OWNER, "GET POST", "campaign character"),
    "book": (MEMBERS, "GET", "campaign"),
    "charts": (MEMBERS, "GET", "campaign"),
    "story": (MEMBERS, "GET", "campaign character skill"),
    "game-sessions": (MEMBERS, "GET", "campaign"),
    "start-session": (GM, "POST", "campaign"),
    "end-session": (GM, "GET POST", "campaign"),
    "recap": (MEMBERS, "GET", "campaign session"),
    "write-up": (MEMBERS, "GET POST", "campaign session"),
    "session-note": (MEMBERS, "GET POST", "campaign session"),
    "title-session": (GM, "GET POST", "campaign session"),
    "merge-session": (GM, "GET POST", "campaign session"),
    "split-session": (GM, "GET POST", "campaign entry"),
    "entry": (MEMBERS, "GET", "campaign entry"),
    "undo": (OWNER, "GET POST", "campaign entry"),
    "add-note": (MEMBERS, "GET POST", "campaign entry"),
    "edit-note": ({"owner"}, "GET POST", "campaign note"),
}
# These take a token, not a cookie: see `Table.bot`.
API_ROUTES = {
    "api:openapi-json": (ANYONE, "GET", ""),
    "api:api-root": (set(), "GET", ""),
    "api:campaign": (MEMBERS, "GET", "campaign"),
    "api:characters": (MEMBERS, "GET", "campaign"),
    "api:character": (MEMBERS, "GET", "campaign character"),
    "api:entries": (MEMBERS, "GET", "campaign"),
    "api:roll": (OWNER, "POST", "campaign character"),
}

# A system that lacks a part has no page about it.
OF_LEVELS = {"set-level", "spend", "roll-all", "set-mark"}
OF_GROWTH = {"tick-by-hand", "grow", "open-growth", "grow-for"}

# These views run the same code in every system, so only a Letters table is crawled for them.
ALIKE = (
    "campaign",
    "sheets.api",
    "sheets.clock.views.timers",
    "sheets.fields",
    "sheets.gear",
    "sheets.party.tonight",
    "sheets.portraits",
    "sheets.tv.views.link",
)


def views(resolver):
    """Each route's name, and its view."""
    prefix = f"{resolver.namespace}:" if resolver.namespace else ""
    for each in resolver.url_patterns:
        is_included = isinstance(each, URLResolver)
        yield from views(each) if is_included else [(prefix + each.name, each.callback)]


@cache
def routes_of(*modules):
    return {name for name, view in views(get_resolver()) if view.__module__.startswith(modules)}


def to_crawl(system):
    if system == "letters":
        return ROUTES
    alike = routes_of(*ALIKE) - OF_LEVELS
    return {name: route for name, route in ROUTES.items() if route[2] and name not in alike}


def lacking(rules):
    of_training = routes_of("sheets.training") | {"offer-to-teach"}
    parts = (OF_LEVELS, rules.has_levels), (OF_GROWTH, rules.growth), (of_training, rules.training)
    parts += (({"preview-character"}, not rules.has_bases),)
    return {name for names, part in parts if not part for name in names}


@cache
def picture():
    return pictures.clean(png())


def furnish(table):
    """One of everything that an address can name, all of it the owner's."""
    table.act(moves.pass_time, 1, Unit.DAYS)
    timer = table.act(timers.start, table.wren, "Torch", 6, Unit.TURNS)
    entry = table.roll("Climb", 2, by=table.owner, note="a wet rope")
    table.act(portraits.set_picture, table.wren, picture())
    table.act(field_actions.add_old_school)
    with table.write() as write:
        pool = field_actions.add_field(write, "Torch", kind="pool")
    table.act(field_actions.set_values, table.wren, {pool: "7/12"})
    table.act(tv.switch_on)
    knock = Knock.objects.create(seat=table.other, account=new_account("Otto"))
    mentor = course = sought = None
    if table.campaign.rules.training:
        mentor = table.act(
            mentors.write_down,
            None,
            {"Climb": 80 if table.campaign.rules.growth else 30},
            name="Ash",
            shown=True,
        )
        course = with_mentor(table.wren, mentor.skills.get())
        with table.write() as write:
            courses.start(write, course, weeks=2, fee=0, quest="")
        sought = table.act(seeking.seek, table.wren, "Swim")
    return {
        "seeking": sought.pk if sought else 1,
        "timer": timer.pk,
        "first": 1,
        "mentor": mentor.pk if mentor else 1,
        "session": table.campaign.game_sessions.get().pk,
        "course": course.pk if course else 1,
        "campaign": table.campaign.pk,
        "deleted": table.campaign.pk,
        "code": table.campaign.join_code,
        "link": links.for_seat(table.other).split("/")[2],
        "account": table.other.account.pk,
        "seat": table.owner.pk,
        "knock": knock.pk,
        "character": table.wren.pk,
        "skill": entry.skill_id,
        "counter": "hp",
        "tv": fresh(table.campaign).tv_code,
        "field": table.campaign.sheet_fields.first().pk,
        "pool": pool.pk,
        "bundle": "skillbook.js",
        "entry": entry.number,
        "note": Note.objects.get(entry=entry).pk,
    }
