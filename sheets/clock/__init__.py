"""Time in the game: the clock, its timers, and what days heal and cost."""
