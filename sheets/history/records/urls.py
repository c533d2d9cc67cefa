from django.urls import path

from sheets.history.records import views

urlpatterns = [
    path("history/records/", views.records, name="records"),
    path("history/fallen/", views.fallen, name="fallen"),
]
