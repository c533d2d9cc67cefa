"""What every request passes through, and the addresses that serve no campaign."""
