"""The made-up parties of the sample campaigns, and what they get up to."""

from dataclasses import dataclass, field
from typing import Any

from sheets.demo.evenings import AT_THE_FOG_OFFICE, ON_BARROW_HILL, ON_THE_SALT_ROAD, Evening


@dataclass(frozen=True)
class Member:
    name: str
    skills: dict[str, str]  # the first are used the most
    stats: list[int]  # for each of its story's fields that takes a number
    details: dict[str, Any]


@dataclass(frozen=True)
class Story:
    name: str
    system: str
    skills: list[str]
    party: list[Member]
    house_rules: dict[str, Any]
    later_rules: dict[str, Any]  # what the GM changes after a few evenings
    mentors: list[dict[str, Any]]
    evenings: list[Evening]
    party_gear: str
    gm_lines: str
    fields: list[dict[str, Any]] = field(default_factory=list)  # or else the old-school ones


SAVES = {
    "Cleric": [11, 12, 14, 16, 15],
    "Fighter": [12, 13, 14, 15, 16],
    "Magic-user": [13, 14, 13, 16, 15],
    "Ranger": [12, 13, 14, 15, 16],
    "Scoundrel": [13, 14, 13, 16, 15],
    "Thief": [13, 14, 13, 16, 15],
}


def member(name: str, class_name: str, hp: int, skills: str, ac: int, **details: Any) -> Member:
    pairs = (pair.strip().rsplit(" ", 1) for pair in skills.split(","))
    details |= {"class_name": class_name, "hp": hp, "hp_max": hp}
    return Member(name, dict(pairs), [ac, 120 if ac > 5 else 90, *SAVES[class_name]], details)


NOTES = {  # for the rolls of a demo that outlasts its evenings
    "Climb": ["the bell tower, in the rain", "down the well on a wet rope", "the mill wheel"],
    "Hear Noise": ["something breathing behind the door", "hooves, a long way off"],
    "Open Locks": ["the toll keeper’s strongbox", "with a bent fish hook"],
    "Ride": ["across the flats before the tide", "bareback, and backwards"],
    "Search": ["under the altar cloth", "the ferryman’s coat", "every barrel in the cellar"],
    "Stealth": ["past the sleeping dogs", "in borrowed armour"],
    "Bushcraft": ["a fire from wet heather", "tracks that end at the stones"],
    "Tinker": ["the counterweight in the tomb door"],
}

SALT_ROAD = Story(
    "The Salt Road",
    "letters",
    ["Climb", "Hear Noise", "Open Locks", "Persuade", "Ride", "Search", "Stealth", "Swim"],
    [
        member(
            "Wren Ashdown",
            "Thief",
            11,
            "Climb NOVICE+VE, Open Locks VERSED+E, Stealth NOVICE, Sailing VERSED, Ride UNABLE",
            thief=True,
            guild="The Grey Hands",
            level=2,
            xp=1400,
            coin=62,
            background="once a sailor",
            scores={"STR": 9, "DEX": 16, "CON": 11, "INT": 13, "WIS": 8, "CHA": 12},
            ac=6,
            gear="Dagger d20+1 d4\nSling d20+2 d4\nSling stones x18\n6 torches\nLock picks\n"
            "50 feet of tarred rope\nA tin whistle",
            private_notes="Has kept the third key.",
            notes="Owes the guild a favour.",
        ),
        member(
            "Brother Io",
            "Cleric",
            9,
            "Hear Noise NOVICE+VERS, Persuade NOVICE+V, Search ROOKIE+NO",
            xp=900,
            coin=45,
            background="bell ringer",
            ac=4,
            scores={"STR": 11, "DEX": 10, "CON": 12, "INT": 9, "WIS": 16, "CHA": 13},
            gear="Mace d20 d6\nCandles x12\nSpells:\nMend wounds d6+1 1/1",
        ),
        member(
            "Hild",
            "Fighter",
            14,
            "Ride VERSED+EX, Search ROOKIE+NOVI, Climb ROOKIE+NOV, Open Locks UNABLE",
            xp=1100,
            coin=140,
            background="drover",
            ac=3,
            scores={"STR": 17, "DEX": 9, "CON": 14, "INT": 8, "WIS": 11, "CHA": 10},
            gear="Spear d20+2 d6+2\nShield\nRations (7)\n10 foot pole",
            notes="Afraid of wells.",
        ),
        member(
            "Fenn",
            "Ranger",
            10,
            "Stealth EXPERT+MAS, Search NOVICE+VERSE, Climb NOVICE+VERS, Tracking VERSED",
            xp=1000,
            coin=30,
            background="poacher",
            ac=7,
            scores={"STR": 12, "DEX": 14, "CON": 13, "INT": 10, "WIS": 13, "CHA": 7},
            gear="Longbow d20+1 d6\nArrows 20/20\nSnares x3",
        ),
    ],
    {"buy_rolls": True},
    {"max_on_attempt": True},
    [
        {
            "name": "Mother Ash",
            "place": "the lighthouse",
            "about": "Climbs the outside of it, every dawn.",
            "skills": {"Climb": "LEGEND", "Swim": "MASTER", "Persuade": "MASTER"},
            "fee": 25,
            "shown": True,
        },
        {
            "name": "The Locksmith",
            "place": "under the fish market",
            "about": "Never opens the same door twice.",
            "skills": {"Open Locks": "LEGEND", "Stealth": "LEGEND"},
            "fee": 80,
            "guild": "The Grey Hands",
            "members_fee": 30,
            "shared": ["Open Locks", "Stealth"],
        },
        {
            "name": "The Hermit",
            "about": "Answers questions before they are asked.",
            "skills": {"Hear Noise": "LEGEND", "Tracking": "LEGEND"},
            "quest": "Bring back the drowned bell",
            "notes": "Has been dead for years.",
        },
    ],
    ON_THE_SALT_ROAD,
    "A map of the salt flats\nOn the mule:\nOil flasks x4\nIron spikes x12",
    "Reaction 2d6\nWandering monsters d6\nFog rider d20+2 d8",
)

BARROW_HILL = Story(
    "Barrow Hill",
    "pips",
    ["Bushcraft", "Climb", "Languages", "Search", "Stealth", "Tinker"],
    [
        member(
            "Old Tam",
            "Scoundrel",
            7,
            "Stealth 5+2, Search 3+4, Climb 4+3",
            slots=3,
            xp=600,
            ac=7,
            gear="Cudgel d20 d4\n4 torches",
        ),
        member(
            "Marrow",
            "Magic-user",
            4,
            "Languages 4, Search 2+3",
            notes="Keeps a toad.",
            ac=9,
            gear="Staff d20 d4\nSpells:\nSleep 2d8 1/1",
        ),
        member(
            "Sedge",
            "Fighter",
            9,
            "Bushcraft 3+4, Climb 2+1, Tinker 2",
            coin=12,
            ac=4,
            gear="Axe d20+1 d8+1\nRations (5)",
        ),
    ],
    {},
    {"double_twelve": True},
    [],
    ON_BARROW_HILL,
    "Shovels x2\nA handcart",
    "Reaction 2d6\nBarrow wight d20+3 d6",
)


def clerk(name: str, skills: str, pools: list[int], **details: Any) -> Member:
    pairs = (pair.strip().rsplit(" ", 1) for pair in skills.split(","))
    return Member(name, dict(pairs), pools, {"hp": 11, "hp_max": 11, "coin": 40, **details})


FOG_OFFICE = Story(
    "The Fog Office",
    "ticks",
    [
        *("Bargain 15", "Brawl 25", "Climb 30", "Listen 25", "Lore 10", "Mend Wounds 10"),
        *("Persuade 20", "Read People 15", "Row 15", "Search 25", "Stealth 20", "Swim 20"),
    ],
    [
        clerk(
            "Miss Quill",
            "Search 60, Lore 55, Persuade 45, Filing 80",
            [65, 50],
            background="keeps the register",
            gear="Hatpin d4\nTickets x20",
        ),
        clerk(
            "Dr Vane",
            "Stealth 40, Mend Wounds 65, Read People 50",
            [45, 60],
            background="struck off, twice",
            gear="Walking stick d6\nSmelling salts 3/3",
        ),
        clerk(
            "Constable Birk",
            "Listen 50, Climb 45, Brawl 60, Row 40",
            [55, 35],
            background="on loan from the river police",
            gear="Truncheon d6+1\nMatches x12",
        ),
    ],
    {},
    {},
    [
        {
            "name": "Old Hallow",
            "place": "The boathouse",
            "about": "Has not been dry since the flood.",
            "skills": {"Row": "80", "Swim": "70", "Listen": "65"},
            "fee": 10,
            "shown": True,
        }
    ],
    AT_THE_FOG_OFFICE,
    "A hatbox\nLamp oil x3",
    "Weather 2d6\nSomething in the cellar d8",
    [{"name": name, "kind": "pool", "dice": "d100"} for name in ("Nerve", "Luck")],
)
