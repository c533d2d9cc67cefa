from django.urls import path

from sheets.characters.views import creation, editing

urlpatterns = [
    path("characters/new/", creation.create, name="create"),
    path("characters/new/preview/", creation.preview, name="preview-character"),
    path("characters/paper/", creation.copy_from_paper, name="copy-from-paper"),
    path("characters/<id:character_id>/edit/", editing.edit, name="edit-character"),
    path("characters/<id:character_id>/notes/", editing.edit_notes, name="edit-notes"),
    path("characters/<id:character_id>/hp/", editing.step_hp, name="step-hp"),
    path("characters/<id:character_id>/status/", editing.set_status, name="set-status"),
    path("characters/<id:character_id>/epitaph/", editing.write_epitaph, name="epitaph"),
    path("characters/<id:character_id>/correct/", editing.correct, name="correct"),
    path("characters/<id:character_id>/teach/", editing.offer_to_teach, name="offer-to-teach"),
    path(
        "characters/<id:character_id>/change/<slug:counter>/",
        editing.change_counter,
        name="change-counter",
    ),
]
