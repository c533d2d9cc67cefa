from django.urls import path

from sheets.party import views

urlpatterns = [
    path("", views.party, name="party"),
    path("reward/", views.reward, name="reward"),
]
