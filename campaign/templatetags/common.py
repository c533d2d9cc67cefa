"""Tags and filters that every template has."""

import secrets

import segno
from django import template
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign import epoch, live, pages
from campaign.bundles import bundle_url
from campaign.config.assets import release
from rules import words
from rules.abilities import ability_name
from rules.dice import as_written

register = template.Library()
register.filter(words.percent)
register.filter(words.coins)
register.filter(words.signed)
register.filter(words.listed)
register.filter("dice", as_written)
register.filter(ability_name)
register.filter(live.stream_path)
register.simple_tag(release)
register.simple_tag(epoch.current, name="epoch")
register.simple_tag(bundle_url, name="bundle")


@register.inclusion_tag("forms/once.html", takes_context=True)
def once(context: template.Context) -> dict[str, str]:
    """The hidden fields of every form that writes: CSRF token, one-time key and way back."""
    request = context["request"]
    return {
        "epoch": epoch.current(),
        "key": secrets.token_urlsafe(12),
        "next": pages.origin(request) or request.get_full_path(),
    }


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


@register.filter
def thousands(number: int) -> str:
    return words.figure(number).replace("-", "−")


@register.filter
def initial(name: str) -> str:
    """The L of “Lucky” Jack."""
    return next(filter(str.isalnum, name), name[:1]).upper()


@register.simple_tag
def qr_code(url: str) -> SafeString:
    svg = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return mark_safe(svg)
