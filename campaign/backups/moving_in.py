"""A campaign from another data folder comes without the record of who was shut out of it."""

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.signing import BadSignature, TimestampSigner
from django.db import connection
from django.db.models import F

from campaign.backups.tables import ask
from campaign.config import epoch
from campaign.config.folder import HOST_LOCKED_OUT, INHERITED
from campaign.features import shut_out
from campaign.models import Arrival, Campaign, Link, Seat, Whereabouts, new_code

# Identifies a database. It changes when a dump is restored, but not when the address does.
WHICH_DATABASE = """
    SELECT system_identifier || ' ' || 'campaign_whereabouts'::regclass::oid
    FROM pg_control_system()
"""


def replace_ways_in() -> bool:
    """Replace the links and tokens of such campaigns, and ask their GMs to look over People."""
    if (older := Campaign.with_deleted.filter(folder="")).exists() and _was_played_here():
        older.update(folder=settings.FOLDER_NAME)
    foreign = list(Campaign.with_deleted.exclude(folder=settings.FOLDER_NAME))
    if _is_where_it_was() or not foreign:
        return False
    (settings.DATA / HOST_LOCKED_OUT).touch()
    for campaign in foreign:
        campaign.join_code, campaign.tv_code = new_code(), None
        campaign.folder, campaign.revision = settings.FOLDER_NAME, F("revision") + 1
        campaign.save()
    seats = Seat.objects.filter(campaign__in=foreign)
    seats.filter(is_gm=True).update(must_check_people=True)
    shut_out(seats)
    Link.objects.all().delete()
    Arrival.objects.all().delete()
    return True


def _was_played_here() -> bool:
    """Versions 1 and 2 named no folder, but signed stored sign-ins with the folder's secret."""
    stored = Session.objects.exclude(session_data="").values_list("session_data", flat=True)
    return settings.FOLDER_NAME.startswith(INHERITED) and (not stored or any(map(_is_ours, stored)))


def _is_ours(signed: str) -> bool:
    try:
        return bool(TimestampSigner(salt="django.contrib.sessions.SessionStore").unsign(signed))
    except BadSignature:
        return False


def _is_where_it_was() -> bool:
    """PostgreSQL can be reached from a second data folder without having been restored."""
    if connection.vendor != "postgresql":
        return False
    [(name,)] = ask(WHICH_DATABASE)
    if Whereabouts.objects.filter(name=name).exists():
        return True
    _, is_first = Whereabouts.objects.update_or_create(pk=1, defaults={"name": name})
    if not is_first:
        epoch.begin()
    return False
