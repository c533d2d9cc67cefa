from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.writing.writes import Write
from rules.refusal import Refusal
from rules.system import System
from sheets.fields.events import MarkChange
from sheets.log.events import Event, Who
from sheets.log.facts import Thrown
from sheets.log.wording import Words, aside, say, styled
from sheets.models import Character, Counter, Entry


class LevelChanged(Event):
    kind = "level"
    label = gettext_lazy("Level")
    undone_by = Who.PLAYER
    is_bookkeeping = ends_offer = True

    awarded: tuple[int, ...]  # the levels that were reached for the first time (B4)
    mark: MarkChange | None = None

    @classmethod
    def can_happen(cls, rules: System) -> bool:
        return rules.has_levels

    def rule(self, rules: System) -> str:
        return "B4"

    def headline(self) -> Words:
        for change in self.counter_changes(Counter.LEVEL):
            rose, fell = _("{name} reached level {level}"), _("{name} dropped to level {level}")
            return say(rose if change.by > 0 else fell, name=self.subject, level=change.after)
        return self.subject

    def words(self) -> Words:
        also = [str(change) for change in self.counter_changes(Counter.HP_MAX)]
        if self.mark and self.mark.after:
            also.append(str(self.mark))
        grown = styled(", ".join(map(str, self.skill_changes)), "earned")
        return self.headline() + grown + aside("; ".join(also))

    def check_undo(self, entry: Entry) -> None:
        later = Entry.objects.filter(character=entry.character, number__gt=entry.number)
        if later.filter(kind=self.kind, undo=None).exists():
            raise Refusal(
                _(
                    "Changes of level are undone from the newest back. Undo the later one first, "
                    "or just change the level."
                ),
                "B7",
            )
        given = sum(change.by for change in self.counter_changes(Counter.WAITING))
        if entry.character and entry.character.waiting < given:
            raise Refusal(
                _(
                    "{name} has spent what that level brought. Undo the spending first, "
                    "or just change the level."
                ).format(name=entry.character),
                "B7",
            )

    def after_undo(self, write: Write, entry: Entry, undo: Entry) -> None:
        """The levels will give their awards again."""
        if self.mark:
            self.mark.take_back(entry)
        for character in Character.objects.filter(pk=entry.character_id or 0):
            character.awarded = sorted(set(character.awarded) - set(self.awarded))
            character.save(update_fields=["awarded"])


class AwardSpent(Event):
    kind = "spend"
    label = gettext_lazy("Spent award")
    undone_by = Who.PLAYER
    is_bookkeeping = is_result = is_earned = ends_offer = True

    throws: tuple[Thrown, ...] = ()  # one for each skill, if it was rolled for (L5)

    @classmethod
    def can_happen(cls, rules: System) -> bool:
        return rules.has_levels

    def rule(self, rules: System) -> str:
        return rules.levels.rule

    def words(self) -> Words:
        grown = {change.skill: change.words() for change in self.skill_changes}
        rolled = {throw.skill: throw.words() for throw in self.throws}
        skills: Words = []
        for skill in grown | rolled:  # the lucky ones first
            if skills:
                skills += styled("·", "quiet")
            skills += styled(skill, "skill" if skill in grown else "quiet")
            skills += rolled.get(skill, []) + grown.get(skill, [])
        sentence = (
            _("{name} rolled every skill for a level: {skills}")
            if rolled
            else _("{name} placed a level’s award: {skills}")
        )
        return say(sentence, name=self.subject, skills=skills)
