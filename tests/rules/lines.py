"""The lines in lines.toml, and a strategy for odder ones."""

import tomllib
from pathlib import Path

from hypothesis import strategies as st

BY_LANGUAGE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
WRITTEN = {typed: read for lines in BY_LANGUAGE.values() for typed, read in lines.items()}

PIECES = [
    *"()[]:,.-+/x×'",
    *(" ", " ", " ", " - ", " + ", ", ", " x3", " 2/3", " (4)", "0", "1", "2", "10", "60", "1,200"),
    *("torch", "Arrows", " d6", "2W8", " ft", " gp", " hp", " uses", " days", " vs ", " AC "),
]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
COUNTS = ["1 ", "10 ", " x1", " x100", "(1)", " 1/2", " 10/10", " 12/20", ": 1", " 7", " 5 hp"]
ANY_LINE = st.sampled_from(list(WRITTEN)) | st.tuples(
    SCRAPS | st.sampled_from(list(WRITTEN)), st.sampled_from(COUNTS), SCRAPS
).map("".join)
