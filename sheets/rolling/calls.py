"""What “everyone rolls” asks for, by its name today, whatever the entry says."""

from campaign.guards import fingerprint
from sheets.abilities.events import AbilitiesChanged
from sheets.fields.events import FieldsChanged
from sheets.log.events import event_of
from sheets.models import Entry
from sheets.rolling.events import Called


def asked_for(call: Entry) -> str:
    if call.skill:
        return call.skill.current.name
    return name_now(call.campaign_id, event_of(call).skill, since=call.number)


def name_now(campaign_id: int, name: str, since: int = 0) -> str:
    """A check has no key in the log or on a button, so it is followed through its renames."""
    later = Entry.objects.of(FieldsChanged, AbilitiesChanged).filter(
        campaign=campaign_id, number__gt=since
    )
    for change in map(event_of, later.order_by("number")):
        if isinstance(change, FieldsChanged) and change.was == name:
            name = next(iter(change.fields), name)
        elif isinstance(change, AbilitiesChanged):
            name = dict(change.renamed).get(name, name)
    return name


def terms_mark(call: Entry) -> str:
    """Of all that it would do to the roll that answers it. A plain call has none."""
    called = event_of(call)
    if not isinstance(called, Called):
        return ""
    terms = called.modifier, called.edge, called.needs, call.practice
    return fingerprint((call.skill_id or called.skill, terms)) if any(terms) else ""
