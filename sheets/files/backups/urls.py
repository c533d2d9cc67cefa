from django.urls import path

from sheets.files.backups import views

urlpatterns = [path("backup/", views.download, name="download-backup")]
