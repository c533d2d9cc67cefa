from django.urls import path

from sheets.rolling import views

urlpatterns = [
    path("characters/<id:character_id>/roll/", views.roll, name="roll"),
    path("characters/<id:character_id>/buy/<id:number>/", views.buy_roll, name="buy-roll"),
    path("everyone-rolls/", views.everyone_rolls, name="everyone-rolls"),
    path("everyone-rolls/stop/", views.stop_waiting, name="stop-waiting"),
    path("entries/<id:number>/reveal/", views.reveal, name="reveal"),
]
