"""Each line has an id, so that a waiting tap or an undo finds its own goblin or none at all.

A line's key is worked out from the text. As lines come, go and count down, keys change, and a
pack stores which id each stands for. So through a retyping, which stores nothing, a line keeps
its id wherever no other line could be meant, and otherwise gets one that no line has had.
"""

import secrets
from collections import defaultdict

from campaign.guards import fingerprint
from rules.gear import Line
from rules.names import fold

Placed = tuple[Line, str]  # with the label of its heading


def new() -> str:
    return secrets.token_hex(4)


def written(lines: list[Placed], ids: list[str]) -> str:
    """It begins with a salt, for the ids of lines that a retyping may bring."""
    pairs = zip(_keys(lines), ids, strict=False)
    return " ".join([new(), *map("=".join, pairs)])


def read(stored: str, lines: list[Placed]) -> list[str]:
    salt, *pairs = stored.split(" ")
    known = dict(pair.partition("=")[::2] for pair in pairs)
    return [known.get(key) or fingerprint(salt + key) for key in _keys(lines)]


def _keys(lines: list[Placed]) -> list[str]:
    """Of the least that tells a line from the others: its words, its heading, or all its kin."""
    words = [fold(line.words) for line, _under in lines]
    kin: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    places = []
    for said, (line, under) in zip(words, lines, strict=True):
        places.append(len(kin[said][under]))
        kin[said][under].append(line.text.strip())
    keys = []
    for said, (_line, under), place in zip(words, lines, places, strict=True):
        heading = under if len(kin[said]) > 1 else ""
        twins = (kin[said][under], place) if len(kin[said][under]) > 1 else None
        keys.append(fingerprint((said, len(kin[said]) > 1, heading, twins)))
    return keys
