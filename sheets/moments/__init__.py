"""A new rating or pip, as every screen is told of it."""
