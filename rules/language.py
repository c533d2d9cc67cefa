"""Translation, without Django. Everything is in English until `use` is given a translator."""

import re
from collections.abc import Callable, Sequence
from gettext import NullTranslations
from typing import TypeVar

Said = TypeVar("Said")


class Translator(NullTranslations):
    """English, and no other language."""

    def separators(self) -> tuple[str, str]:
        """What stands between thousands, and before a fraction."""
        return ",", "."

    def in_each_language(self, say: Callable[[], Said]) -> Sequence[Said]:
        return (say(),)


_translator = Translator()


def use(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    return _translator.pgettext(context, message)


def gettext_noop(message: str) -> str:
    """Mark a message for the catalogue. Whatever reads it later translates it."""
    return message


def separators() -> tuple[str, str]:
    return _translator.separators()


def in_each_language(say: Callable[[], Said]) -> Sequence[Said]:
    """What a function returns in each language, English first. It is cached: pass no lambda."""
    return _translator.in_each_language(say)


def split(words: str) -> list[str]:
    """A message that is a list, which a translation may make longer or shorter."""
    return [word.strip() for word in words.split(",") if word.strip()]


def in_any_language(words: Callable[[], str]) -> list[str]:
    """Every language's words in such a list. What people type is read in any of them."""
    return list(dict.fromkeys(split(",".join(in_each_language(words)))))


def any_of(words: Callable[[], str]) -> str:
    """The same, as a regular expression."""
    return f"(?:{'|'.join(map(re.escape, in_any_language(words)))})"
