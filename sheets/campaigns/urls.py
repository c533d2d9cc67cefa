from django.urls import path

from sheets.campaigns import views
from sheets.campaigns.new.views import new_campaign

urlpatterns = [
    path("new/", new_campaign, name="new-campaign"),
    path("<id:campaign_id>/settings/", views.settings, name="settings"),
    path("<id:campaign_id>/delete/", views.delete_campaign, name="delete-campaign"),
]
