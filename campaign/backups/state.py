"""Enough about the database to tell whether it has changed since the last backup."""

import hashlib

from django.conf import settings
from pydantic import BaseModel

from campaign.config import epoch
from campaign.config.epoch import FIRST
from campaign.config.folder import read_note, write_note
from campaign.models import Account, Campaign

NOTE = "backed-up"


class State(BaseModel):
    epoch: str = FIRST
    campaigns: dict[int, int] = {}  # their revisions
    accounts: str = ""  # a digest

    @classmethod
    def now(cls) -> "State":
        accounts = repr(list(Account.objects.order_by("pk").values_list()))
        return cls(
            epoch=epoch.current(),
            campaigns=dict(Campaign.objects.values_list("pk", "revision")),
            accounts=hashlib.sha256(accounts.encode()).hexdigest(),
        )

    @classmethod
    def saved(cls) -> "State":
        return cls.model_validate_json(read_note(settings.DATA / NOTE, "{}"))

    def save(self) -> None:
        write_note(settings.DATA / NOTE, self.model_dump_json())

    def is_behind(self, other: "State") -> bool:
        """Revisions only rise, unless an older database was put in this one's place."""
        fallen = (at < other.campaigns.get(pk, 0) for pk, at in self.campaigns.items())
        return self.epoch == other.epoch and any(fallen)
