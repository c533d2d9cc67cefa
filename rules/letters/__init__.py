"""Letters: every rating is a word, and a character earns the next by spelling it."""

from rules.letters.system import Letters

__all__ = ["Letters"]
