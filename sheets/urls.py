from django.urls import URLPattern, URLResolver, include, path

from sheets.views import (
    campaigns,
    characters,
    courses,
    entries,
    growth,
    history,
    house,
    party,
    rulebook,
    sheet,
    training,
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
    path("teach/", training.offer_to_teach, name="offer-to-teach"),
    path("study/<id:mentor_id>/<id:skill_id>/", training.ask_mentor, name="ask-mentor"),
    path("study/with/<id:tutor_id>/<id:skill_id>/", training.ask_tutor, name="ask-tutor"),
    path("bars/<id:skill_id>/lift/", training.lift_bar, name="lift-bar"),
    path("change/<slug:counter>/", characters.change_counter, name="change-counter"),
]

course = [
    path("approve/", courses.approve, name="approve"),
    path("terms/", courses.change_terms, name="change-terms"),
    path("decline/", courses.decline, name="decline"),
    path("accept/", courses.accept, name="accept"),
    path("withdraw/", courses.withdraw, name="withdraw"),
    path("quest/", courses.finish_quest, name="finish-quest"),
    path("week/", courses.roll_week, name="roll-week"),
    path("stop/", courses.stop, name="stop-course"),
    path("reopen/", courses.reopen_teacher, name="reopen-teacher"),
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
    path("everyone-rolls/", party.everyone_rolls, name="everyone-rolls"),
    path("everyone-rolls/stop/", party.stop_waiting, name="stop-waiting"),
    path("training/", training.training, name="training"),
    path("training/week/", courses.pass_week, name="pass-week"),
    path("courses/<id:course_id>/", include(course)),
    path("mentors/new/", training.mentor, name="new-mentor"),
    path("mentors/<id:mentor_id>/", training.mentor, name="mentor"),
    path("mentors/<id:mentor_id>/show/", training.show_mentor, name="show-mentor"),
    path("entries/<id:number>/reveal/", party.reveal, name="reveal"),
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
