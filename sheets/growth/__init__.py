"""Ticks by hand, and the growth that they bring (K4, K5)."""
