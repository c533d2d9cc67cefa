from django.urls import path

from sheets.fields import views

urlpatterns = [
    path("fields/", views.fields, name="fields"),
    path("fields/new/", views.add_field, name="add-field"),
    path("fields/old-school/", views.add_old_school, name="add-old-school"),
    path("fields/<id:field_id>/", views.change_field, name="change-field"),
    path("fields/<id:field_id>/move/", views.move_field, name="move-field"),
    path("fields/<id:field_id>/remove/", views.remove_field, name="remove-field"),
    path("characters/<id:character_id>/fields/", views.set_values, name="set-values"),
    path("characters/<id:character_id>/pools/", views.step_pool, name="step-pool"),
    path("characters/<id:character_id>/pools/<id:field_id>/", views.type_pool, name="type-pool"),
    path("characters/<id:character_id>/xp-mark/", views.set_mark, name="set-mark"),
]
