from campaign import revoked, ways
from campaign.access import require_gm
from campaign.writing.writes import Write, action
from sheets.tv.codes import new_code


@action
def switch_on(write: Write) -> None:
    """A link that is on already stays, since a TV may be showing it."""
    require_gm(write.seat)
    _store(write, write.campaign.tv_code or new_code())


@action
def replace_link(write: Write) -> None:
    require_gm(write.seat)
    _store(write, new_code())


@action
def switch_off(write: Write) -> None:
    require_gm(write.seat)
    _store(write, None)


def _store(write: Write, code: str | None) -> None:
    if (old := write.campaign.tv_code) and old != code:
        revoked.add(ways.code(old), code or "")
    write.campaign.tv_code = code
    write.campaign.save(update_fields=["tv_code"])
