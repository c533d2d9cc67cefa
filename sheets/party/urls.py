from django.urls import path

from sheets.party import rewards, views

urlpatterns = [
    path("", views.party, name="party"),
    path("party/skills/<id:skill_id>/", views.skill, name="party-skill"),
    path("reward/", rewards.reward, name="reward"),
]
