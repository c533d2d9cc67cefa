"""Skill lists that a new campaign can start from."""

from django.utils.translation import gettext_lazy

# The keys are what the form posts, so only these labels are translated.
LABELS = {
    "Classic thief skills": gettext_lazy("Classic thief skills"),
    "General adventuring skills": gettext_lazy("General adventuring skills"),
    "None": gettext_lazy("None"),
}
PRESETS = {
    "Classic thief skills": [
        *("Climb Walls", "Find Traps", "Hear Noise", "Hide in Shadows", "Move Silently"),
        *("Open Locks", "Pick Pockets", "Read Languages", "Remove Traps"),
    ],
    "General adventuring skills": [
        *("Bushcraft", "Climb", "First Aid", "Languages", "Listen", "Lore"),
        *("Persuade", "Ride", "Search", "Stealth", "Swim", "Tinker"),
    ],
    "None": [],
}
