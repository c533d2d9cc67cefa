"""Attempts, sealed and bought rolls, and “everyone rolls”."""
