"""Pips: a skill is a row of circles, and natural 1s fill them."""

from rules.pips.system import Pips

__all__ = ["Pips"]
