"""The party page, which with more on it is the GM's screen, and rewards."""
