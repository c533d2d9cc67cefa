"""Tags and filters that every template has."""

import secrets
from functools import lru_cache
from html import escape
from typing import Any

import segno
from django import template
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaign import live, pages
from campaign.config.assets import release
from rules import words

register = template.Library()
register.filter(words.percent)
register.filter(words.signed)
register.filter(words.listed)
register.filter(live.stream_path)
register.simple_tag(release)


@register.simple_tag(takes_context=True)
def once(context: template.Context) -> SafeString:
    """The hidden fields of every form that writes: CSRF token, one-time key and way back."""
    request = context["request"]
    fields = {
        "csrfmiddlewaretoken": str(context["csrf_token"]),
        "key": secrets.token_urlsafe(12),
        "next": pages.origin(request) or request.get_full_path(),
    }
    hidden = '<input type="hidden" name="{}" value="{}">'
    return mark_safe("".join(hidden.format(name, escape(value)) for name, value in fields.items()))


@lru_cache(maxsize=8192)
def address(name: str, *args: Any) -> str:
    return reverse(name, args=args)


@register.simple_tag(takes_context=True)
def at(context: template.Context, name: str, *args: Any) -> str:
    """Like `url`, inside the current campaign."""
    return address(name, context["campaign"].pk, *args)


@register.simple_tag(takes_context=True)
def why(context: template.Context, about: str | ValidationError) -> str:
    """A link to the rulebook's paragraph on a rule, or on the rule behind a form's error."""
    if isinstance(about, ValidationError):
        about = (about.code or "").partition("rule-")[2]
    if not (about and context.get("campaign")):
        return ""
    return format_html('<a class="why" href="{}#{}">why?</a>', at(context, "rules"), about)


@register.simple_tag(takes_context=True)
def tab(context: template.Context, name: str, label: str) -> SafeString:
    url = at(context, name)
    current = mark_safe(' aria-current="page"') if url == context["request"].path else ""
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.filter
def thousands(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.simple_tag
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg.replace("<svg", '<svg role="img" aria-label="QR code of the link"', 1))
