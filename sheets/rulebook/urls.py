from django.urls import path

from sheets.rulebook import views

urlpatterns = [
    path("rules/", views.rulebook, name="rules"),
]
