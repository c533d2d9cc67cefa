"""The benchmark. It is not part of the installed package."""
