"""Keeping open pages current: what a write has touched, and the regions that stand on it."""
