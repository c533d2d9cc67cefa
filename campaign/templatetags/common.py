"""Tags and filters that every template has."""

from functools import cache

import segno
from django import template
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.config.assets import release
from campaign.guards import fingerprint
from campaign.redrawing.catching_up import drawn_for
from campaign.redrawing.regions import Region
from campaign.web.bundles import bundle_url
from campaign.writing.once import PLACE, with_keys
from campaign.writing.stream import stream_path
from rules import words
from rules.abilities import ability_name
from rules.dice import as_written

ICONS = (
    *("scroll-text", "users", "graduation-cap", "book-open", "ellipsis"),
    *("chevron-down", "coins", "dices", "eye-off", "hourglass", "moon", "pencil", "search"),
    "sprout",
)

register = template.Library()
register.filter(words.percent)
register.filter(words.coins)
register.filter(words.signed)
register.filter(words.listed)
register.filter("dice", as_written)
register.filter(ability_name)
register.filter(stream_path)
register.filter(drawn_for)
register.filter(fingerprint)
register.simple_tag(release)
register.simple_tag(bundle_url, name="bundle")


@register.simple_tag(takes_context=True)
def region(context: template.Context, part: Region) -> SafeString:
    return _with_keys(context, part.html())


@register.simple_tag(takes_context=True)
def once(context: template.Context) -> SafeString:
    """Every form that writes has this."""
    return _with_keys(context, PLACE)


def _with_keys(context: template.Context, html: SafeString) -> SafeString:
    """Inside a region there is no request, so the keys are left to whoever shows that region."""
    return with_keys(html, request) if (request := context.get("request")) else html


@register.simple_tag(takes_context=True)
def why(context: template.Context, about: str | ValidationError) -> str:
    """A link to the rulebook's paragraph on a rule, or on the rule behind a form's error."""
    if isinstance(about, ValidationError):
        about = (about.code or "").partition("rule-")[2]
    if not (about and context.get("campaign")):
        return ""
    return format_html(
        '<a class="why" href="{}">{}</a>',
        reverse("rules", args=[context["campaign"].pk], fragment=about),
        _("why?"),
    )


@register.simple_tag
def query(**parameters: str | int) -> str:
    """Django's `querystring` needs the request, which a region does not have."""
    return f"?{urlencode(parameters)}"


@register.filter
def thousands(number: int) -> str:
    return words.figure(number).replace("-", "−")


@register.filter
def initial(name: str) -> str:
    """The L of “Lucky” Jack."""
    return next(filter(str.isalnum, name), name[:1]).upper()


@register.simple_tag
@cache
def icons() -> SafeString:
    """Every icon, drawn once in a page for `icon` to point to."""
    return render_to_string("icons.html", {"names": ICONS})


@register.simple_tag
def icon(name: str) -> SafeString:
    assert name in ICONS
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg)
