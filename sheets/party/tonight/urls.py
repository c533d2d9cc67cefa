from django.urls import path

from sheets.party.tonight import views

urlpatterns = [
    path("tonight/", views.pick, name="pick-tonight"),
    path("characters/<id:character_id>/lend/", views.lend, name="lend"),
]
