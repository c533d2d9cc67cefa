from django.urls import path

from sheets.abilities import views

urlpatterns = [path("abilities/", views.abilities, name="abilities")]
