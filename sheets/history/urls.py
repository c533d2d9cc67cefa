from django.urls import path

from sheets.history.views import charts, entry, log, sessions, story, timeline

urlpatterns = [
    path("history/", log.history, name="history"),
    path("history/log.csv", log.download, name="download-log"),
    path("history/charts/", charts.charts, name="charts"),
    path("characters/<id:character_id>/skills/<id:skill_id>/", story.story, name="story"),
    path("entries/<id:number>/", entry.entry, name="entry"),
    path("entries/<id:number>/split/", sessions.split, name="split-session"),
    path("downtime/<id:number>/", sessions.downtime, name="downtime"),
    path("sessions/", timeline.timeline, name="game-sessions"),
    path("sessions/start/", sessions.start, name="start-session"),
    path("sessions/end/", sessions.end, name="end-session"),
    path("sessions/<id:session_id>/", sessions.recap, name="recap"),
    path("sessions/<id:session_id>/note/", sessions.add_note, name="session-note"),
    path("sessions/<id:session_id>/write-up/", sessions.write_up, name="write-up"),
    path("sessions/<id:session_id>/title/", sessions.set_title, name="title-session"),
    path("sessions/<id:session_id>/merge/", sessions.merge, name="merge-session"),
]
