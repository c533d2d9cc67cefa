from django.urls import path

from sheets.rolling import views

urlpatterns = [
    path("characters/<id:character_id>/roll/", views.roll, name="roll"),
    path("characters/<id:character_id>/buy/<id:number>/", views.buy_roll, name="buy-roll"),
    path("entries/<id:number>/reveal/", views.reveal, name="reveal"),
]
