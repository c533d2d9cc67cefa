"""Earlier versions of the texts that the log does not hold, and bringing one back."""
