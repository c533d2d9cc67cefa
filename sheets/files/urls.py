from django.urls import path

from sheets.files import views

urlpatterns = [
    path("import/", views.import_campaign, name="import-campaign"),
    path("<id:campaign_id>/settings/files/", views.files, name="files"),
    path("<id:campaign_id>/export/", views.export_campaign, name="export-campaign"),
]
