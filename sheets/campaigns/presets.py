"""Skill lists that a new campaign can start from."""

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
