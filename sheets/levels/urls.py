from django.urls import path

from sheets.levels import views

urlpatterns = [
    path("characters/<id:character_id>/level/", views.set_level, name="set-level"),
    path("characters/<id:character_id>/spend/", views.spend, name="spend"),
    path("characters/<id:character_id>/spend/roll/", views.roll_all, name="roll-all"),
]
