from django.urls import path

from sheets.demo import views

urlpatterns = [
    path("samples/", views.add_samples, name="add-samples"),
]
