"""What else the GM puts on every sheet, and ability scores."""
