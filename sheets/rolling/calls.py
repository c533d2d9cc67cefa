"""What “everyone rolls” asks for, by its name today, whatever the entry says."""

from sheets.fields.events import FieldsChanged
from sheets.log.events import event_of
from sheets.models import Entry


def asked_for(call: Entry) -> str:
    if call.skill:
        return call.skill.current.name
    return check_now(call.campaign_id, event_of(call).skill, since=call.number)


def check_now(campaign: int, name: str, *, since: int) -> str:
    """A check has no key in the log, so it is followed through the renames after an entry."""
    later = Entry.objects.of(FieldsChanged).filter(campaign=campaign, number__gt=since)
    for change in map(event_of, later.order_by("number")):
        if isinstance(change, FieldsChanged) and change.was == name:
            name = next(iter(change.fields), name)
    return name
