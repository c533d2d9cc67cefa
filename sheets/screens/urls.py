from django.urls import path

from sheets.screens import frame, party, sheet

urlpatterns = [
    path("", party.party, name="party"),
    path("party/skills/", party.skills, name="party-skills"),
    path("sheet/", sheet.my_sheet, name="my-sheet"),
    path("characters/<id:character_id>/", sheet.sheet, name="sheet"),
    path("alerts/", frame.alone, name="alerts"),
]
