from importlib import import_module
from pkgutil import walk_packages

from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        """Find each feature's events, so that any page can read any entry."""
        for module in walk_packages([self.path], "sheets."):
            if "events" in module.name.split("."):
                import_module(module.name)
