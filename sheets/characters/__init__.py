"""Characters: making one, its sheet, and changing what is written on it."""
