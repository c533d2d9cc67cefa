"""The real settings, with one more route."""

from campaign.config.settings import *  # noqa: F403

ROOT_URLCONF = "bench.floor"
