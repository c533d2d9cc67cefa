"""What every feature needs of skills: finding, listing and typing them."""
