"""Which ability scores a campaign's sheets have, and what they are called."""
