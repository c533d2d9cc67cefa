from django.urls import URLPattern, URLResolver, include, path

from sheets.views import campaigns, characters, entries, history, party, sheet

character = [
    path("", sheet.sheet, name="sheet"),
    path("roll/", sheet.roll, name="roll"),
    path("edit/", characters.edit, name="edit-character"),
    path("status/", characters.set_status, name="set-status"),
    path("correct/", characters.correct, name="correct"),
    path("change/<slug:counter>/", characters.change_counter, name="change-counter"),
]

table: list[URLPattern | URLResolver] = [
    path("", party.party, name="party"),
    path("settings/", campaigns.settings, name="settings"),
    path("sheet/", sheet.my_sheet, name="my-sheet"),
    path("characters/paper/", characters.copy_from_paper, name="copy-from-paper"),
    path("characters/<id:character_id>/", include(character)),
    path("history/", history.history, name="history"),
    path("entries/<id:number>/", entries.entry, name="entry"),
    path("entries/<id:number>/undo/", entries.undo, name="undo"),
    path("entries/<id:number>/note/", entries.add_note, name="add-note"),
    path("notes/<id:note_id>/", entries.edit_note, name="edit-note"),
]

urlpatterns = [
    path("campaigns/<id:campaign_id>/", include(table)),
    path("campaigns/new/", campaigns.new_campaign, name="new-campaign"),
    path("campaigns/samples/", campaigns.add_samples, name="add-samples"),
]
