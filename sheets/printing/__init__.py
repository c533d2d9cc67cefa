"""Sheets to go on with in pencil."""
