"""The campaign book: one HTML file that needs no server."""
