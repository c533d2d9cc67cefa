from django.urls import path

from sheets.training.views import courses, seeking, teachers

urlpatterns = [
    path("training/", teachers.training, name="training"),
    path("training/week/", courses.pass_week, name="pass-week"),
    path("characters/<id:character_id>/seek/", seeking.seek, name="seek"),
    path("seekings/<id:seeking_id>/", seeking.answer, name="answer-seeking"),
    path("seekings/<id:seeking_id>/close/", seeking.close, name="close-seeking"),
    path("mentors/new/", teachers.mentor, name="new-mentor"),
    path("mentors/<id:mentor_id>/", teachers.mentor, name="mentor"),
    path("mentors/<id:mentor_id>/show/", teachers.show_mentor, name="show-mentor"),
    path(
        "characters/<id:character_id>/study/<id:mentor_id>/<id:skill_id>/",
        teachers.ask_mentor,
        name="ask-mentor",
    ),
    path(
        "characters/<id:character_id>/study/with/<id:tutor_id>/<id:skill_id>/",
        teachers.ask_tutor,
        name="ask-tutor",
    ),
    path(
        "characters/<id:character_id>/bars/<id:skill_id>/lift/", teachers.lift_bar, name="lift-bar"
    ),
    path("courses/<id:course_id>/approve/", courses.approve, name="approve"),
    path("courses/<id:course_id>/terms/", courses.change_terms, name="change-terms"),
    path("courses/<id:course_id>/decline/", courses.decline, name="decline"),
    path("courses/<id:course_id>/accept/", courses.accept, name="accept"),
    path("courses/<id:course_id>/see/", courses.see, name="see-course"),
    path("courses/<id:course_id>/withdraw/", courses.withdraw, name="withdraw"),
    path("courses/<id:course_id>/quest/", courses.finish_quest, name="finish-quest"),
    path("courses/<id:course_id>/waive/", courses.waive_fee, name="waive-fee"),
    path("courses/<id:course_id>/week/", courses.roll_week, name="roll-week"),
    path("courses/<id:course_id>/stop/", courses.stop, name="stop-course"),
    path("courses/<id:course_id>/reopen/", courses.reopen_teacher, name="reopen-teacher"),
]
