"""Who is at the table this evening, and who plays an absent player's character."""
