"""The group's own account of a game session, which is Markdown."""

from html import unescape

from django.utils.html import linebreaks, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from markdown_it import MarkdownIt

SCHEMES = ("http://", "https://", "mailto:")
OPENING = 240  # characters
LOWEST_HEADING = 6
DEEPEST = 50  # a list in a list counts two


class Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(SCHEMES)


# A new line is a new line, as in a chat app.
MARKDOWN = Markdown("commonmark", {"html": False, "breaks": True, "maxNesting": DEEPEST})
# A reference could repeat one long address until the page ran to megabytes.
MARKDOWN.enable("strikethrough").disable(["image", "reference"])


def as_html(text: str) -> SafeString:
    """Its headings stand below the page's own."""
    tokens = MARKDOWN.parse(text)
    if any(token.level >= DEEPEST - 1 for token in tokens):  # the parser has dropped the rest
        return mark_safe(linebreaks(text, autoescape=True))
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 2, LOWEST_HEADING)}"
    html: str = MARKDOWN.renderer.render(tokens, MARKDOWN.options, {})
    return mark_safe(html)


def opening(text: str) -> str:
    """Up to the end of its first paragraph, as plain text."""
    first_block = MARKDOWN.render(text[: 8 * OPENING]).partition("</p>")[0]
    plain = " ".join(unescape(strip_tags(first_block)).split())
    return Truncator(plain).chars(OPENING)
