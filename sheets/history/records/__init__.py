"""The campaign's records, and its fallen."""
