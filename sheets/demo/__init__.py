"""Sample campaigns to look around in."""
