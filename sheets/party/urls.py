from django.urls import path

from sheets.party import calls, rewards, views

urlpatterns = [
    path("everyone-rolls/", calls.everyone_rolls, name="everyone-rolls"),
    path("everyone-rolls/stop/", calls.stop_waiting, name="stop-waiting"),
    path("everyone-rolls/best/", calls.who_is_best, name="who-is-best"),
    path("party/skills/<id:skill_id>/", views.skill, name="party-skill"),
    path("reward/", rewards.reward, name="reward"),
]
