from django.urls import URLPattern, URLResolver, include, path

from sheets.views import (
    campaigns,
    characters,
    entries,
    growth,
    history,
    house,
    party,
    rulebook,
    sheet,
)

character = [
    path("", sheet.sheet, name="sheet"),
    path("roll/", sheet.roll, name="roll"),
    path("edit/", characters.edit, name="edit-character"),
    path("status/", characters.set_status, name="set-status"),
    path("correct/", characters.correct, name="correct"),
    path("level/", growth.set_level, name="set-level"),
    path("spend/", growth.spend, name="spend"),
    path("spend/roll/", growth.roll_all, name="roll-all"),
    path("buy/<id:number>/", growth.buy_roll, name="buy-roll"),
    path("change/<slug:counter>/", characters.change_counter, name="change-counter"),
]

table: list[URLPattern | URLResolver] = [
    path("", party.party, name="party"),
    path("settings/", campaigns.settings, name="settings"),
    path("settings/rules/", house.house_rules, name="house-rules"),
    path("settings/skills/", house.skills, name="skills"),
    path("skills/<id:skill_id>/rename/", house.rename_skill, name="rename-skill"),
    path("skills/<id:skill_id>/merge/", house.merge_skill, name="merge-skill"),
    path("rules/", rulebook.rulebook, name="rules"),
    path("reward/", growth.reward, name="reward"),
    path("characters/new/", growth.create, name="create"),
    path("characters/new/preview/", growth.preview, name="preview-character"),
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
