from django.utils.translation import gettext as _

from campaign import revoked, ways
from campaign.access import require_gm
from campaign.writes import Write, action
from rules.refusal import Refusal
from sheets.tv.codes import new_code


@action
def switch_on(write: Write) -> None:
    """A link that is on already stays, since a TV may be showing it."""
    require_gm(write.seat)
    _store(write, write.campaign.tv_code or new_code())


@action
def replace_link(write: Write, seen: str = "") -> None:
    require_gm(write.seat)
    _require_unchanged(write, seen)
    _store(write, new_code())


@action
def switch_off(write: Write, seen: str = "") -> None:
    require_gm(write.seat)
    if write.campaign.tv_code:
        _require_unchanged(write, seen)
    _store(write, None)


def _require_unchanged(write: Write, seen: str) -> None:
    if seen and seen != write.campaign.tv_code:
        raise Refusal(
            _("The TV’s link was changed meanwhile, so nothing was done. Look at it again.")
        )


def _store(write: Write, code: str | None) -> None:
    if (old := write.campaign.tv_code) and old != code:
        revoked.add(ways.code(old), code or "")
    write.campaign.tv_code = code
    write.campaign.save(update_fields=["tv_code"])
