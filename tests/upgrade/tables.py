"""One campaign of a site: its addresses, and its rows."""

from campaign.guards import fingerprint
from tests.upgrade.clients import hidden_fields

ROOKIE, EXPERT = 6, 24
COUNTERS = ("status", "level", "xp", "hp", "hp_max", "coin", "waiting")


class Table:
    def __init__(self, site, pk):
        self.site, self.db, self.pk, self.url = site, site.db, pk, f"/campaigns/{pk}"
        self.gm, self.player = site.gm, site.player

    def row(self):
        return self.db.one("campaign_campaign", id=self.pk)

    def rows(self, table, **where):
        return self.db.rows(table, campaign_id=self.pk, **where)

    def one(self, table, **where):
        return self.db.one(table, campaign_id=self.pk, **where)

    def invitation(self):
        return f"/join/{self.row()['join_code']}/"

    def seat(self, name):
        return self.one("campaign_seat", name=name)

    def skill(self, name):
        return self.one("sheets_skill", name=name)["id"]

    def character(self, name):
        return self.one("sheets_character", name=name)

    def sheet_url(self, name):
        return f"{self.url}/characters/{self.character(name)['id']}"

    def held(self, name, skill):
        character = self.character(name)["id"]
        return self.db.one("sheets_sheetskill", character_id=character, skill_id=self.skill(skill))

    def value(self, name, skill):
        return self.held(name, skill)["value"]

    def last_entry(self):
        return self.one("sheets_entry", number=self.row()["last_entry"])

    def sheets(self):
        """In the shape of the fixture's sheets.json."""
        names = {skill["id"]: skill["name"] for skill in self.rows("sheets_skill")}
        sheets = {}
        for character in self.rows("sheets_character"):
            held = self.db.rows("sheets_sheetskill", character_id=character["id"])
            sheets[character["name"]] = {counter: character[counter] for counter in COUNTERS} | {
                "skills": {names[each["skill_id"]]: each["value"] for each in held}
            }
        return sheets

    def roll(self, name, skill, faces, by=None, **fields):
        """Returns the roll's entry."""
        path = f"{self.sheet_url(name)}/roll/"
        (by or self.gm).submit(path, skill=skill, real="on", faces=faces, **fields)
        return self.last_entry()

    def press(self, device, course, button, **fields):
        """Returns the course as it then stands."""
        version = self.one("sheets_course", id=course)["version"]
        device.submit(
            f"{self.url}/courses/{course}/{button}/", shown=fingerprint(version), **fields
        )
        return self.one("sheets_course", id=course)

    def bring_in(self, source=(), files=None, **answers):
        """Both steps of importing a party."""
        path = f"{self.url}/characters/import/"
        preview = hidden_fields(self.gm.submit(path, source, files=files, expect=200))
        self.gm.submit(
            path, cells=preview["cells"], shown=preview["shown"], confirm="yes", **answers
        )
