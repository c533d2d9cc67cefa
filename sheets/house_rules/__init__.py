"""The GM's house rules."""
