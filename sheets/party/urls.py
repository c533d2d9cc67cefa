from django.urls import path

from sheets.party import rewards, views

urlpatterns = [
    path("", views.party, name="party"),
    path("reward/", rewards.reward, name="reward"),
]
