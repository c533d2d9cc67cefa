from django.urls import path

from sheets.campaigns import views

urlpatterns = [
    path("new/", views.new_campaign, name="new-campaign"),
    path("<id:campaign_id>/settings/", views.settings, name="settings"),
    path("<id:campaign_id>/delete/", views.delete_campaign, name="delete-campaign"),
]
