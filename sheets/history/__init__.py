"""Reading the log back: recaps, filters, charts and the story of each letter."""
