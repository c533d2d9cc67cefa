"""Everybody has a say over their own seat's tokens, and over nobody else's."""

from django.utils.translation import gettext as _

from campaign import limits
from campaign.writing import stamps
from campaign.writing.writes import Write, action
from rules.names import pick
from rules.refusal import Refusal
from sheets.api import tokens


@action
def make_token(
    write: Write, name: str, secret: str, *, may_roll: bool = False, sees_secrets: bool = False
) -> None:
    write.touch_only(stamps.private(write.seat.pk))
    held = write.seat.tokens.order_by("pk")
    if taken := pick(name, held):
        refusal = _("You have a token called {name}. Revoke it, or choose another name.")
        raise Refusal(refusal.format(name=taken))
    if len(held) >= limits.TOKENS:
        refusal = _("You have {most} tokens, the most there can be. Revoke one first.")
        raise Refusal(refusal.format(most=limits.TOKENS))
    write.seat.tokens.create(
        name=name,
        digest=tokens.digest(secret),
        made=write.now,
        may_roll=may_roll,
        sees_secrets=sees_secrets,
    )


@action
def revoke_token(write: Write, digest: str) -> None:
    """Revoking a token that is already gone is not an error."""
    write.touch_only(stamps.private(write.seat.pk))
    write.seat.tokens.filter(digest=digest).delete()
