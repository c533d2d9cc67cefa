"""Each line has an id, so that a tap which has waited finds its own goblin or none at all.

An id is a fingerprint of the line's words, and where that is not enough, a dash and a suffix.
A pack's ids are stored in order, after a fingerprint of the text that they belong to.
"""

import secrets
from collections import Counter

from campaign.guards import fingerprint
from rules.gear import Line
from rules.names import fold


def new(line: Line) -> str:
    return f"{_stem(line)}-{secrets.token_hex(4)}"


def written(text: str, ids: list[str]) -> str:
    return " ".join([fingerprint(text), *ids])


def read(stored: str, text: str, lines: list[Line]) -> list[str]:
    """If the text was retyped since, a line keeps its id only where no other could be meant."""
    mark, ids = fingerprint(text), stored.split()[1:]
    if stored.startswith(mark) and len(ids) == len(lines):
        return ids
    stems, old_stems = [*map(_stem, lines)], [each.partition("-")[0] for each in ids]
    alike, old = Counter(stems) | Counter(old_stems), dict(zip(old_stems, ids, strict=True))
    return [
        f"{stem}-{mark}{place}" if alike[stem] > 1 else old.get(stem, stem)
        for place, stem in enumerate(stems)
    ]


def _stem(line: Line) -> str:
    return fingerprint(fold(line.words))
