"""A small API for bots and overlays, and the tokens that open it."""
