"""Every feature that logs entries or has to be called. Their addresses are in `urls.py`."""

from django.db import connection

from campaign.features import Feature
from sheets.abilities import events as abilities
from sheets.campaigns.deleting import purge_expired
from sheets.characters import events as characters
from sheets.clock import events as clock
from sheets.dice import events as dice
from sheets.discord.poster import Poster
from sheets.fields import events as fields
from sheets.files.backups import campaign_files
from sheets.gear import events as gear
from sheets.growth import events as growth
from sheets.growth.queries import touch_if_changed
from sheets.history import events as history
from sheets.house_rules import events as house_rules
from sheets.levels import events as levels
from sheets.models import tokens
from sheets.party import events as party
from sheets.party.tonight import events as tonight
from sheets.rolling import events as rolling
from sheets.skills import events as skills
from sheets.training import events as training
from sheets.training.progress import end_outgrown_after

FEATURES = [
    Feature(events=[characters]),
    Feature(events=[skills]),
    Feature(events=[rolling]),
    Feature(events=[dice]),
    Feature(events=[gear]),
    Feature(events=[fields]),
    Feature(events=[abilities]),
    Feature(events=[levels]),
    Feature(events=[growth], after_entries=touch_if_changed),
    Feature(events=[party, tonight]),
    Feature(events=[training], after_entries=end_outgrown_after),
    Feature(events=[clock]),
    Feature(events=[history]),
    Feature(events=[house_rules]),
    Feature(daily=purge_expired),
    Feature(with_backup=campaign_files.daily if connection.vendor == "postgresql" else None),
    Feature(when_shut_out=tokens.revoke),
    Feature(worker=Poster),
]
