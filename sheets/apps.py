from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from campaign.features import installed
        from sheets.features import FEATURES

        installed[:] = FEATURES
