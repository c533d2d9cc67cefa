"""What “everyone rolls” asks for, by its name today, whatever the entry says."""

from sheets.abilities.events import AbilitiesChanged
from sheets.fields.events import FieldsChanged
from sheets.log.events import event_of
from sheets.models import Entry


def asked_for(call: Entry) -> str:
    if call.skill:
        return call.skill.current.name
    # A check has no key in the log, so it is followed through the renames since.
    name = event_of(call).skill
    later = Entry.objects.of(FieldsChanged, AbilitiesChanged).filter(
        campaign=call.campaign_id, number__gt=call.number
    )
    for change in map(event_of, later.order_by("number")):
        if isinstance(change, FieldsChanged) and change.was == name:
            name = next(iter(change.fields), name)
        elif isinstance(change, AbilitiesChanged):
            name = dict(change.renamed).get(name, name)
    return name
