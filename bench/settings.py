"""The real settings, with the floors' addresses."""

from campaign.config.settings import *  # noqa: F403
from campaign.config.settings import INSTALLED_APPS

ROOT_URLCONF = "bench.floor"
INSTALLED_APPS = [*INSTALLED_APPS, "bench"]
