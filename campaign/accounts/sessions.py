"""Django's sessions, except that a clock set back never shortens one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession


class SessionStore(db.SessionStore):  # stored sessions are signed with this class's name
    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session = super().create_model_instance(data)
        promised = self.model.objects.filter(pk=session.pk).values_list("expire_date", flat=True)
        session.expire_date = max([session.expire_date, *promised])
        return session
