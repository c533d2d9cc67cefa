"""Ordinary dice, which touch no skill (D1, D2)."""
