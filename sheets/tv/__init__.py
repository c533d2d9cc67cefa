"""A screen for the whole room, or for a stream, which needs no seat."""
