"""A sentence of the log is a list of pieces, so that a page can draw its names and dice."""

from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from rules.words import signed


class Piece(NamedTuple):
    """A few words. `style` names a class in the stylesheet."""

    text: str
    style: str = ""
    boxes: tuple[tuple[str, str], ...] = ()  # a word to draw: each letter, and its style

    def html(self) -> SafeString:
        if not self.boxes:
            return format_html('<bdi class="{}">{}</bdi>', self.style, self.text)
        # The stylesheet writes the letters: the sentence has said it, for a reader and for a copy.
        boxes = format_html_join("", '<i data-letter="{}" class="{}"></i>', self.boxes)
        return format_html('<span class="word" aria-hidden="true">{}</span>', boxes)


Words = list[Piece]


class Brief(NamedTuple):
    """An entry at a glance, beside its character's face."""

    thing: str
    result: Words
    whose: str = ""  # if its entry has no character


def say(sentence: str, style: str = "", /, **parts: object) -> Words:
    """Fill in a sentence. A part that is in pieces already keeps its own style."""
    words: Words = []
    text = ""
    for literal, placeholder, _spec, _conversion in Formatter().parse(sentence):
        part = parts[placeholder] if placeholder else ""
        if isinstance(part, list):
            words += [Piece((text + literal).strip(), style), *part]
            text = ""
        else:
            text += f"{literal}{part}"
    return [piece for piece in (*words, Piece(text.strip(), style)) if piece.text or piece.boxes]


def styled(text: object, style: str = "") -> Words:
    return [Piece(str(text), style)] if text != "" else []


def aside(text: str) -> Words:
    return styled(f"({text})", "quiet") if text else []


def verdict(success: bool) -> Words:
    return styled(_("Success"), "success") if success else styled(_("Failure"), "failure")


def fell(total: int, success: bool | None) -> Words:
    """What dice came to, in a `Brief`."""
    mark, style = {True: (" ✓", "success"), False: (" ✗", ""), None: ("", "")}[success]
    return styled(signed(total).lstrip("+") + mark, style)


def as_html(words: Iterable[Piece]) -> SafeString:
    return format_html_join(" ", "{}", ((piece.html(),) for piece in words))


def as_text(words: Iterable[Piece]) -> str:
    return " ".join(filter(None, map(_plain, words)))


def _plain(piece: Piece) -> str:
    match piece.style.split():
        case ["fell", *_others, "struck"]:
            return _("[{face} dropped]").format(face=piece.text)
        case ["fell", *_others]:
            return f"[{piece.text}]"
        case ["name"]:
            return f"{piece.text}:"
    return piece.text
