from django.urls import path

from sheets.growth import views

urlpatterns = [
    path("characters/<id:character_id>/ticks/", views.tick_by_hand, name="tick-by-hand"),
    path("characters/<id:character_id>/grow/", views.grow, name="grow"),
    path("growth/open/", views.open_growth, name="open-growth"),
    path("growth/roll/", views.grow_for, name="grow-for"),
]
