from django.urls import path

from sheets.cancelling import views

urlpatterns = [path("cancel/", views.cancel, name="cancel")]
