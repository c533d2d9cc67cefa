"""No page grows with characters times skills."""

import pytest
from django.urls import reverse

from campaign import limits
from sheets.models import Character, Mentor, MentorSkill, SheetSkill, Skill
from tests.routes import API_ROUTES, ROUTES, furnish
from tests.table import text

CHARACTERS, SKILLS = 40, 100
MOST_BYTES = 200_000  # room for a list of each, but for only 50 bytes a pair
WHOLE_PARTY = {"print-party", "download-party", "book", "export-campaign", "download-backup"}


def crowd(table, characters=CHARACTERS, skills=SKILLS):
    """Hands and mentors who all have every Craft, and teach it. Hand 1 is the best."""
    here = {"campaign": table.campaign}
    crafts = Skill.objects.bulk_create(
        Skill(name=f"Craft {n}", folded=f"craft {n}", **here) for n in range(skills)
    )
    hands = Character.objects.bulk_create(
        Character(name=f"Hand {n}", teaches=True, **here) for n in range(characters)
    )
    SheetSkill.objects.bulk_create(
        SheetSkill(character=hand, skill=craft, value=30 if hand == hands[1] else 24)
        for hand in hands
        for craft in crafts
    )
    mentors = Mentor.objects.bulk_create(
        Mentor(name=f"Master {n}", shown=True, **here) for n in range(characters)
    )
    MentorSkill.objects.bulk_create(
        MentorSkill(mentor=mentor, skill=craft, value=30) for mentor in mentors for craft in crafts
    )
    return hands, crafts


@pytest.mark.slow
def test_no_page_has_something_for_each_skill_of_each_character(table):
    things = furnish(table)
    crowd(table)
    sizes = {}
    for name, (who, methods, arguments) in (ROUTES | API_ROUTES).items():
        if "GET" in methods and name not in WHOLE_PARTY:
            url = reverse(name, args=[things[key] for key in arguments.split()])
            for role in who & {"gm", "owner"}:
                seat = getattr(table, role)
                client = table.bot(seat) if name in API_ROUTES else table.client(seat)
                sizes[name, role] = len(client.get(url).getvalue())
    assert {page: size for page, size in sizes.items() if size > MOST_BYTES} == {}


def test_the_largest_party_can_be_rewarded(table):
    hands, _ = crowd(table, limits.CHARACTERS - 1, skills=0)
    said = {"characters": [each.pk for each in hands], "share": "each", "xp": 5, "shown": ""}
    for hand in hands:
        said |= {f"{hand.pk}-share": "full", f"{hand.pk}-bonus": "0"}
    assert "Hand 498 5 XP" in text(table.post(table.gm, "reward", **said))
