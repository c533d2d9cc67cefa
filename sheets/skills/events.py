from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules.skill_lines import Line
from rules.words import listed
from sheets.log.events import Event
from sheets.log.wording import Words, styled


class SkillsChanged(Event):
    kind = "skills"
    label = gettext_lazy("Skill list")
    may_merge_skills = may_move_bases = True

    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    renamed: str = ""  # the old name of the entry's skill
    merged: str = ""  # the name that was merged into it
    tied: str = ""  # the ability that came with that
    bases: tuple[tuple[str, int, bool], ...] = ()  # each name, its base, and if it never ticks

    def words(self) -> Words:
        bases = (Line(name, base, never_ticks=never) for name, base, never in self.bases)
        sentences = [
            (_("added {names}"), listed(self.added)),
            (_("removed {names}"), listed(self.removed)),
            (_("renamed {names} to {skill}"), self.renamed),
            (_("merged {names} into {skill}"), self.merged),
            (_("tied {skill} to {names}"), self.tied),
            (_("set the bases {names}"), listed(map(str, bases))),
        ]
        said = (each.format(names=names, skill=self.skill) for each, names in sentences if names)
        return styled(_("Skill list"), "name") + styled("; ".join([*said, *self.unticked]))
