from django.urls import path

from sheets.campaigns.skill_list import views

urlpatterns = [
    path("settings/skills/", views.skills, name="skills"),
    path("skills/<id:skill_id>/rename/", views.rename_skill, name="rename-skill"),
    path("skills/<id:skill_id>/merge/", views.merge_skill, name="merge-skill"),
    path("skills/<id:skill_id>/delete/", views.delete_skill, name="delete-skill"),
]
