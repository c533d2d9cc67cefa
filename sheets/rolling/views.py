from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from campaign.pages import TableRequest, back, page, posted
from campaign.web.decorators import FORM, WRITE, at_table
from campaign.writing.writes import Write
from rules import notation
from rules.refusal import Refusal
from sheets import access
from sheets.dice.forms import AnyRollForm, DiceForm
from sheets.gear.packs import Pack
from sheets.log import lines
from sheets.log.queries import get_entry
from sheets.models import Character, Entry
from sheets.rolling import checks, misspellings
from sheets.rolling.actions import calls, rolls
from sheets.rolling.answers import Seen
from sheets.rolling.forms import RevealForm, RollForm
from sheets.rolling.queries import MOST_SEALED, SEALED, attack_before, in_tray, sealed_between
from sheets.skills.queries import SkillRow


@at_table(WRITE)
def buy_roll(request: TableRequest, character_id: int, number: int) -> HttpResponse:
    character = access.played_character(request.seat, character_id)
    rolls.buy_roll(request.write, character, after=number)
    return redirect(character)


@at_table(FORM, gm=True)
def reveal(request: TableRequest, number: int) -> HttpResponse:
    """One roll is revealed with a tap. “Reveal all” shows them once more, and asks."""
    entry, form = get_entry(request.seat, number), RevealForm(posted(request) or request.GET)
    if not form.is_valid():
        raise Refusal(_("That form was incomplete. Reload the page and try again."))
    oldest = form.cleaned_data["oldest"]
    if request.method != "POST":
        if not entry.character_id and (own := lines.line_of(request.seat, entry)).may_show:
            return page(request, "rolling/show.html", line=own)
        shown = sealed_between(request.campaign.pk, oldest, number).reverse()
        if not (entry.character_id and (sealed := lines.read(request.seat, shown, MOST_SEALED))):
            raise Refusal(_("Those rolls are no longer sealed. Close this and look again."), "B6")
        return page(request, "rolling/reveal.html", sealed=sealed[::-1])
    if request.POST.get("and-earlier"):
        rolls.reveal_all(request.write, up_to=number, down_to=oldest)
    else:
        rolls.reveal(request.write, entry)
    return back(request)


@at_table(FORM)
def roll(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.played_character(request.seat, character_id)
    form: AnyRollForm
    if DiceForm.is_meant(request.POST):
        form = DiceForm(posted(request), Pack(character))
        field, template = "dice", "dice/roll.html"
    else:
        initial = {"skill": request.GET.get("skill", "")}
        form = RollForm(posted(request), request.campaign.rules.options, initial=initial)
        field, template = "skill", "rolling/roll.html"
    if form.is_valid():
        with form.showing_refusals(field):
            typed, check = form.cleaned_data.get("skill"), None
            if typed and "check" in form.data and misspellings.is_new(request.write, typed):
                check = misspellings.as_check(character, typed)
                if not check and (question := misspellings.question(request, form)):
                    return question
            entry, row = _roll(request.write, character, form, check)
            return _rolled(request, character, entry, row, form.cleaned_data["note"])
    return page(
        request,
        template,
        form=form,
        title=_("Roll for {name}").format(name=character),
        character=character,
        buttons=form.buttons(gm=request.seat.is_gm),
    )


def _roll(
    write: Write, character: Character, form: AnyRollForm, check: notation.Roll | None
) -> tuple[Entry, SkillRow | None]:
    # No fields of the form, so that the form which shows a refusal says what it shows itself.
    seen = Seen(form.data.get("answering", ""), form.data.get("terms", ""))
    options: dict[str, Any] = {**form.options, "seen": seen}
    if isinstance(form, DiceForm):
        dice = form.roll(renew=partial(checks.as_it_stands, character))
        return calls.roll_or_answer(write, character, dice, **options), None
    typed = form.cleaned_data["skill"]
    if check or misspellings.is_dice(write, typed):
        form.require_plain()
        dice = check or notation.read(typed)
        return calls.roll_or_answer(write, character, dice, **options), None
    entry, row = rolls.roll(write, character, typed, terms=form.terms, **options)
    state = row.value, row.chosen, row.barred, row.ticked
    shown = SkillRow(row.skill_id, row.skill.name, *state, never_ticks=row.skill.never_ticks)
    return entry, shown if row.pk or row.skill.listed else None


def _rolled(
    request: TableRequest, character: Character, entry: Entry, row: SkillRow | None, note: str
) -> HttpResponse:
    """On the sheet, answer with the result and any skill: a roll takes one round trip."""
    args, query = [request.campaign.pk, character.pk], {"roll": entry.number}
    location = reverse("sheet", args=args, query=query)
    if not request.POST.get("next", "").startswith(character.get_absolute_url()):
        return back(request, location)
    if not request.htmx:
        skill = f"skill-{character.pk}-{row.pk}" if row else None
        return redirect(reverse("sheet", args=args, query=query, fragment=skill))
    seal = entry.seal.outcome if entry.kind in SEALED else None
    result, shared = lines.just_made(request.seat, entry, seal), in_tray(request.seat, character)
    result.may_undo = True
    result.notes = [lines.Remark(0, note, request.seat.name, False)] if note else []
    shared |= {"result": result, "rolled": row, "alone": True, "answered": entry.call_id}
    shared["attack"] = attack_before(result)
    template = "rolling/tray.html#rolled" if row else "rolling/tray.html#result"
    return TemplateResponse(request, template, shared, headers={"Content-Location": location})
