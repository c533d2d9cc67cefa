from django.urls import path

from sheets.log import views

urlpatterns = [
    path("cancel/", views.cancel, name="cancel"),
    path("entries/<id:number>/undo/", views.undo_entry, name="undo"),
    path("entries/<id:number>/note/", views.add_note, name="add-note"),
    path("notes/<id:note_id>/", views.edit_note, name="edit-note"),
]
