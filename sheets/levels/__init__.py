"""Levels, and spending what they bring."""
