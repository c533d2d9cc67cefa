from django.urls import path

from sheets.clock.views import moves, timers

urlpatterns = [
    path("clock/", moves.pass_time, name="pass-time"),
    path("clock/day/", moves.set_day, name="set-day"),
    path("characters/<id:character_id>/timer/", timers.start, name="start-timer"),
    path("timers/party/", timers.start, name="start-party-timer"),
    path("timers/gm/", timers.start, {"secret": True}, name="start-gm-timer"),
    path("timers/<id:timer_id>/", timers.lengthen, name="timer"),
    path("timers/<id:timer_id>/cancel/", timers.cancel, name="cancel-timer"),
]
