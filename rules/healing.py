"""Damage and healing (B10)."""


def hp_after(hp: int, full: int, change: int) -> int:
    """Healing stops at `full`, unless that is 0, and lowers nobody who is above it."""
    return min(hp + change, max(hp, full)) if full else hp + change
