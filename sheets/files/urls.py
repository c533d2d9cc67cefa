from django.urls import path

from sheets.files.views import exporting, importing

urlpatterns = [
    path("import/", importing.import_campaign, name="import-campaign"),
    path("<id:campaign_id>/settings/files/", exporting.files, name="files"),
    path("<id:campaign_id>/export/", exporting.export_campaign, name="export-campaign"),
]
