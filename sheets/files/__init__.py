"""A whole campaign as one JSON file, and the audit that its sheets add up."""
