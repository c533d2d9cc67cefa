from django.urls import path

from sheets.spreadsheets import views

urlpatterns = [
    # campaign/limits.py knows this one by its ending.
    path("characters/import/", views.import_party, name="import-party"),
    path("characters/party.csv", views.download_party, name="download-party"),
]
