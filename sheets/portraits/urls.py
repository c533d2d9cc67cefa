from django.urls import path

from sheets.portraits import views

urlpatterns = [
    # campaign/limits.py knows this one by its ending.
    path("characters/<id:character_id>/portrait/", views.portrait, name="portrait"),
    path("characters/<id:character_id>/picture/", views.picture, name="picture"),
]
