"""Skill lists that a new campaign can start from."""

from django.utils.translation import gettext_lazy, pgettext

from rules.language import split

# The keys are what the form posts, so only these labels are translated.
LABELS = {
    "Classic thief skills": gettext_lazy("Classic thief skills"),
    "General adventuring skills": gettext_lazy("General adventuring skills"),
    "None": gettext_lazy("None"),
}


def presets() -> dict[str, list[str]]:
    """In the reader's language. A campaign stores them as its own."""
    thief = pgettext(
        "skill list",
        "Climb Walls, Find Traps, Hear Noise, Hide in Shadows, Move Silently, Open Locks, "
        "Pick Pockets, Read Languages, Remove Traps",
    )
    general = pgettext(
        "skill list",
        "Bushcraft, Climb, First Aid, Languages, Listen, Lore, Persuade, Ride, Search, Stealth, "
        "Swim, Tinker",
    )
    return dict(zip(LABELS, map(split, (thief, general, "")), strict=True))
