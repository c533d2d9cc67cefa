from django.urls import path

from sheets.dice import views

urlpatterns = [path("dice/", views.gm_dice, name="gm-dice")]
