"""Ticks: a skill is a number, which is ticked by use and rolled over to grow."""

from rules.ticks.system import Ticks

__all__ = ["Ticks"]
