"""A character's colour and picture."""
