"""A whole campaign as one JSON file. It imports pydantic, so views import it only when used."""
