"""The languages on offer, and Django's translations as the rules borrow them."""

from collections.abc import Callable, Sequence
from typing import Any

from django.conf import settings
from django.core.signals import request_finished, setting_changed
from django.dispatch import receiver
from django.utils import translation
from django.utils.formats import get_format

from rules.language import Said, Translator

_remembered: dict[Callable[[], Any], Sequence[Any]] = {}


def offered() -> dict[str, str]:
    """By their codes, each named in its own words."""
    return dict(settings.LANGUAGES)


class DjangoTranslator(Translator):
    def gettext(self, message: str) -> str:
        return translation.gettext(message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return translation.ngettext(msgid1, msgid2, n)

    def pgettext(self, context: str, message: str) -> str:
        return translation.pgettext(context, message)

    def separators(self) -> tuple[str, str]:
        return get_format("THOUSAND_SEPARATOR"), get_format("DECIMAL_SEPARATOR")

    def in_each_language(self, say: Callable[[], Said]) -> Sequence[Said]:
        if say not in _remembered:
            _remembered[say] = [translation.override(code)(say)() for code in offered()]
        return _remembered[say]


@receiver(setting_changed)
def _forget(**kwargs: Any) -> None:
    _remembered.clear()


@receiver(request_finished)
def _back_to_english(**kwargs: Any) -> None:
    """Whatever the thread does next is not for this reader."""
    translation.deactivate()
