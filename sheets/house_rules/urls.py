from django.urls import path

from sheets.house_rules import views

urlpatterns = [
    path("settings/rules/", views.house_rules, name="house-rules"),
]
