from django.urls import path

from sheets.gear import views

# `whose` is a character's key, "party" or "gm".
urlpatterns = [
    path("gear/<slug:whose>/", views.retype, name="retype-gear"),
    path("gear/<slug:whose>/count/", views.count, name="count-gear"),
    path("gear/<slug:whose>/amount/", views.type_count, name="type-count"),
    path("gear/<slug:whose>/refill/", views.refill, name="refill-gear"),
    path("gear/<slug:whose>/add/", views.add, name="add-gear"),
    path("gear/<slug:whose>/change/", views.change, name="change-gear"),
    path("gear/<slug:whose>/remove/", views.remove, name="remove-gear"),
    path("gear/<slug:whose>/give/", views.give, name="give-gear"),
    path("gear/<slug:whose>/pay/", views.pay, name="move-coin"),
]
