"""Before a typed name becomes a new skill: it may be dice (D1), a check, or a slip (B1)."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.utils.translation import gettext as _

from campaign.forms import Form
from campaign.models import Campaign
from campaign.pages import TableRequest, page
from campaign.writing.writes import Write
from rules import notation
from rules.abilities import ability_name
from rules.names import near_miss, pick
from rules.refusal import Refusal
from sheets.models import Character, FieldKind, SheetSkill, Skill
from sheets.rolling import checks
from sheets.skills.names import known_skill, skill_meant
from sheets.skills.queries import leftovers


def is_dice(write: Write, typed: str) -> bool:
    """A skill of that name wins, unless it is only what an undone slip left behind."""
    if not notation.has_dice(typed):
        return False
    skill = skill_meant(write, typed)
    return not skill or leftovers(write.campaign.pk).filter(pk=skill.pk).exists()


def check_named(campaign: Campaign, typed: str) -> str:
    """What is typed is a check only if no skill has that name."""
    alike = (each for each in checks.names(campaign) if pick(typed, [each, ability_name(each)]))
    return check if (check := next(alike, "")) and not known_skill(campaign, typed) else ""


def not_rolled(campaign: Campaign, typed: str) -> str:
    """Why not, for a name on the sheets that would otherwise be taken for a new skill's."""
    pools = campaign.sheet_fields.filter(kind=FieldKind.POOL, dice="")
    why = ""
    if pool := pick(typed, pools.values_list("name", flat=True)):
        why = _("{name} has no dice. Give it some under Settings, Fields.").format(name=pool)
    if ability := pick(typed, [each.shown for each in campaign.all_abilities if each.left_out]):
        why = _("{name} is left out. Bring it back under Settings, Fields.").format(name=ability)
    return "" if not why or known_skill(campaign, typed) else why


def not_called(campaign: Campaign, typed: str) -> str:
    """The same for a call, which would put that skill on every sheet at once."""
    numbers = campaign.sheet_fields.filter(kind=FieldKind.NUMBER).values_list("name", flat=True)
    if (field := pick(typed, numbers)) and not known_skill(campaign, typed):
        advice = _("{name} is a number that does not roll. Make it a check under Settings, Fields.")
        return advice.format(name=field)
    return not_rolled(campaign, typed)


def as_check(character: Character, typed: str) -> notation.Roll | None:
    """For a score or a field that was typed in place of a skill's name."""
    if why := not_rolled(character.campaign, typed):
        raise Refusal(why)
    if not (check := check_named(character.campaign, typed)):
        return None
    if roll := checks.rolls_of([character], check).get(character):
        return roll
    none = _("{name} has no number for {check}. Fill it in under Stats.")
    raise Refusal(none.format(name=character, check=ability_name(check)), "D2")


def question(request: TableRequest, form: Form) -> HttpResponse | None:
    """Either answer sends the same form again, under one of the names and with `check` empty."""
    typed = form.cleaned_data["skill"]
    if not form.data.get("check") or is_dice(request.write, typed):
        return None
    if not (meant := nearest(request.write, typed)):
        return None
    kept = [
        name for name in (*form.fields, "ask", "answering", "terms", "shown") if name != "skill"
    ]
    return page(
        request,
        "rolling/slip.html",
        title=_("{skill}?").format(skill=meant),
        typed=typed,
        meant=meant,
        how=form.cleaned_data["how"],
        carried=[(name, value) for name in kept for value in request.POST.getlist(name)],
    )


def is_new(write: Write, typed: str) -> bool:
    skill = skill_meant(write, typed)
    return not (skill and _shown(write).filter(pk=skill.pk).exists())


def nearest(write: Write, typed: str) -> str | None:
    if not is_new(write, typed):
        return None
    skills = _shown(write).values_list("name", flat=True)
    return near_miss(typed, [*map(ability_name, checks.names(write.campaign)), *skills])


def _shown(write: Write) -> QuerySet[Skill]:
    """Only skills on some sheet count, so that the question never gives away a mentor's."""
    on_a_sheet = Q(listed=True) | Exists(SheetSkill.objects.filter(skill=OuterRef("pk")))
    return write.campaign.skills.filter(on_a_sheet, merged_into=None)
