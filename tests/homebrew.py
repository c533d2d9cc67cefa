"""House rules that are far from the printed ones."""

from rules.ladder import LADDERS
from rules.systems import SYSTEMS

GERMAN = ["NULL", "LAIE", "LEHRLING", "GESELLE", "KÖNNER", "MEISTER", "ASS"]
LONGEST = [
    "UNVERMÖGENDE",
    "WAGHALSIGSTE",
    "MAMMUTWOLLEN",
    "WELTMEISTERN",
    "ASS",
    "AAL",
    "ÜBERWÄLTIGER",
]


def rungs(words, ladder="standard"):
    return [[word, str(rung.dice)] for word, rung in zip(words, LADDERS[ladder], strict=True)]


def random_house_rules(system, random):
    """Any that are allowed, as a campaign stores them."""
    rules = {
        name: random.choice(list(each.choices))
        for name, each in SYSTEMS[system].house.switches().items()
    }
    if system == "ticks":
        top = random.choice([18, 99, 200, rules["tick_top"]])
        return rules | {"tick_top": top, "untrained": random.choice([0, 1, 5, 10])}
    if system == "pips":
        return rules | {"base_pips": random.randint(1, rules["pip_die"] // 2)}
    letters = "ABCDEFGHIJKL"[: len(LADDERS[rules["ladder"]])]
    words = [letter + "ZYXWVUTSRQP"[: random.randint(2, 11)] for letter in letters]
    target = random.choice([2, 4, 5, 5, 7, rules["target"]])  # mostly one that can be reached
    return rules | {"target": target, "rungs": rungs(words, rules["ladder"])}
