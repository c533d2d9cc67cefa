"""A table with a mentor at it, and short ways to press a course's buttons."""

import re
from html import unescape

from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.guards import fingerprint
from rules.clock import WEEK, Unit
from sheets.characters.actions import editing
from sheets.clock.actions import moves
from sheets.models import Counter, Course
from sheets.training.actions import mentors
from tests.table import Table, fresh, text

# A MASTER teacher's 2d6, and then a ROOKIE student's d6.
GOOD, BEST, BAD, NO_LESSON = "3 3 5", "3 3 6", "3 3 1", "1 1"


class School(Table):
    """Ash is a MASTER of Climb, at 10 coin a week. Wren has 100 coin."""

    def __init__(self, **house_rules):
        super().__init__(**house_rules)
        self.ash = self.mentor("Ash", fee=10, shown=True)
        self.climb = self.ash.skills.get().skill
        self.set_coin(100)

    def mentor(self, name, skills=None, **details):
        return self.act(mentors.write_down, None, skills or {"Climb": 30}, name=name, **details)

    def set_coin(self, coin):
        self.act(editing.set_counters, self.wren, {Counter.COIN: coin})

    def correct(self, label, character=None):
        value = self.campaign.rules.parse(label)
        self.act(editing.correct, character or self.wren, {"Climb": value})

    def request(self, seat, student=None, mentor=None, **terms):
        which = (student or self.wren, mentor or self.ash, self.climb)
        return self.post(seat, "ask-mentor", *which, **{"weeks": 4} | terms)

    def ask(self, seat=None, **terms):
        assert self.request(seat or self.owner, **terms).status_code == 302
        return self.newest()

    def start(self, **terms):
        return self.ask(self.gm, **{"fee": 10} | terms)

    def newest(self):
        return Course.objects.filter(campaign=self.campaign).latest("pk")

    def tap(self, seat, route, course, **data):
        version = data.pop("version", fresh(course).version)
        return self.post(seat, route, course, shown=fingerprint(version), **data)

    def wait(self, weeks=1):
        self.act(moves.pass_time, weeks * WEEK, Unit.DAYS)

    def week(self, course, faces, seat=None, **data):
        """A player first waits, if no week is due."""
        if seat != self.gm and not fresh(course).weeks_due(fresh(self.campaign).day):
            self.wait()
        return self.tap(seat or self.owner, "roll-week", course, real="on", faces=faces, **data)

    def page(self, seat):
        """Without the scenes that wait to be played."""
        html = self.get(seat, "training").text
        return text(re.sub(r'(?s)<template id="moment-.*?</template>', "", html))

    def rows(self, seat):
        """Each week on the page, as it is read aloud."""
        html = self.get(seat, "training").text
        return list(map(unescape, re.findall(r'id="week-\d+">\s*<a [^>]*aria-label="(.*?)"', html)))

    def standing(self):
        return self.sheet()["Climb"], fresh(self.wren).coin


def state(course):
    course = fresh(course)
    return course.ending or course.stage


def refusal(response):
    assert response.status_code == 422
    return text(response)


def queries(table, seat, route):
    table.get(seat, route)  # a first visit also renews the session
    with CaptureQueriesContext(connection) as made:
        assert table.get(seat, route).status_code == 200
    return len(made)
