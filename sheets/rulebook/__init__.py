"""The rules as this table plays them, with their odds and pace."""
