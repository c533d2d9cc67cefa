"""What every screen is told of once: a new rating or pip, a lost one, a death."""
