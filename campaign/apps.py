from django.apps import AppConfig

from campaign.languages import DjangoTranslator
from rules import language


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        language.use(DjangoTranslator())
