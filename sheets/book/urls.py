from django.urls import path

from sheets.book import views

urlpatterns = [
    path("book/", views.book, name="book"),
]
