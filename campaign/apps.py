from django.apps import AppConfig
from django.utils import translation

from rules import language


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        language.use(translation)
