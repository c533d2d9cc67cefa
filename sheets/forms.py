from sheets.tonight.forms import PartyForm

__all__ = ["PartyForm"]
