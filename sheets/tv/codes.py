"""The secret in a TV's link, which somebody has to type with a remote."""

from django.utils.crypto import get_random_string

ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # without those that look alike
LENGTH = 12  # which makes 59 bits
GROUP = 4


def new_code() -> str:
    return tidied(get_random_string(LENGTH, ALPHABET))


def tidied(typed: str) -> str:
    """As it is stored and shown, whatever was done about capitals and dashes."""
    plain = typed.lower().replace("-", "")
    return "-".join(plain[start : start + GROUP] for start in range(0, len(plain), GROUP))
