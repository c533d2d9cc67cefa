"""Ability scores (C4)."""

from bisect import bisect_right

ABILITIES = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
LOWEST, HIGHEST = 3, 18


def modifier(score: int) -> int:
    return bisect_right((4, 6, 9, 13, 16, 18), score) - 3
