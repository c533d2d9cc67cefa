from django.urls import path

from sheets.printing import views

urlpatterns = [
    path("print/", views.party, name="print-party"),
    path("print/blank/", views.blank, name="print-blank"),
    path("characters/<id:character_id>/print/", views.sheet, name="print-sheet"),
]
