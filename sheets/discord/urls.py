from django.urls import path

from sheets.discord import views

urlpatterns = [
    path("settings/discord/", views.settings, name="discord"),
    path("settings/discord/topics/", views.choose, name="discord-topics"),
    path("settings/discord/test/", views.send_test, name="test-discord"),
    path("settings/discord/disconnect/", views.disconnect, name="disconnect-discord"),
]
