from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from campaign import limits
from campaign.pages import TableRequest, posted, prompt
from campaign.web.decorators import FORM, WRITE, at_table
from rules.gear import read_line
from rules.refusal import Refusal
from rules.words import coins
from sheets.gear import actions
from sheets.gear.access import own_pack
from sheets.gear.forms import AddForm, CoinForm, CountForm, GiveForm, LineForm, ListForm, TallyForm
from sheets.gear.packs import Pack, PackRow
from sheets.gear.tallies import Tally


@at_table(WRITE)
def count(request: TableRequest, whose: str) -> HttpResponse:
    pack, form = own_pack(request.seat, whose), CountForm(request.POST)
    if not form.is_valid():
        raise Refusal(str(next(iter(form.errors.values()))[0]))
    less, more, times = (form.cleaned_data[name] for name in ("less", "more", "times"))
    actions.count(request.write, pack.holder, less or more, -times if less else times)
    return redirect(pack)


@at_table(FORM)
def type_count(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    tally = Tally(pack.find_count(*_named(request)))
    form = TallyForm(posted(request), tally)
    if form.is_valid():
        with form.showing_refusals("amount"):
            by = form.values()[tally.name] - tally.now
            actions.count(request.write, pack.holder, tally.row.name, by)
            return redirect(pack)
    title = f"{tally.label[: limits.NAME]} {tally.shown}"
    return prompt(
        request, form, title, "", template="characters/change_counter.html", counter=tally
    )


@at_table(WRITE)
def refill(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    if not (under := request.POST.get("under", "")[: limits.NOTE]):
        raise Refusal(_("Tap Rest beside a heading, or a line’s name to refill that line."))
    actions.refill(request.write, pack.holder, under)
    return redirect(pack)


@at_table(FORM)
def add(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    form = AddForm(posted(request), pack)
    if form.is_valid():
        with form.showing_refusals():
            actions.add(request.write, pack.holder, **form.cleaned_data)
            return redirect(pack)
    return prompt(request, form, _("Add a line"), _("Add"))


@at_table(FORM)
def change(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    name, mark = _named(request)
    is_gift = request.POST.get("to") or request.POST.get("amount")  # Enter presses Save, not Give
    if is_gift and "refill" not in request.POST:
        return _give(request, pack)
    if not (row := pack.find(name, mark)):
        if text := request.POST.get("text", "")[: limits.TEXT]:  # so that it is not lost
            form = AddForm(None, pack, initial={"text": text})
            lead = _("That line has been changed or removed meanwhile. You can add yours anew.")
            context = {"template": "gear/anew.html", "pack": pack, "lead": lead}
            return prompt(request, form, _("Add a line"), _("Add"), **context)
        raise pack.lacks(name)
    edit = LineForm(posted(request), row)
    if edit.is_valid():
        with edit.showing_refusals("text"):
            text = edit.changes.get("text", row.line.text)
            if "refill" in request.POST and (line := read_line(text)).ceiling:
                text = line.with_count(line.ceiling)
            actions.change(request.write, pack.holder, row.name, text, row.mark)
            return redirect(pack)
    return _line_dialog(request, pack, row, edit, GiveForm(None, request.seat, pack, row))


@at_table(WRITE)
def remove(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    row = pack.find(*_named(request))
    actions.remove(request.write, pack.holder, *_named(request))
    if row and pack.secret:
        gone = _("Removed “{line}”. If that was a slip, “Edit as text” has the earlier versions.")
        messages.info(request, gone.format(line=row.line.text.strip()))
    return redirect(pack)


@at_table(WRITE)
def give(request: TableRequest, whose: str) -> HttpResponse:
    return _give(request, own_pack(request.seat, whose))


def _give(request: TableRequest, pack: Pack) -> HttpResponse:
    name, mark = _named(request)
    if not (row := pack.find(name, mark)):
        raise pack.lacks(name)
    edit = LineForm(request.POST, row)
    if "text" not in request.POST or (edit.is_valid() and not edit.changes):
        edit = LineForm(None, row)
    form = GiveForm(request.POST, request.seat, pack, row)
    if form.is_valid() and not edit.errors:
        with form.showing_refusals():
            text = edit.changes["text"] if edit.is_bound else ""
            actions.give(
                request.write, pack.holder, name, mark=mark, text=text, **form.cleaned_data
            )
            return redirect(pack)
    return _line_dialog(request, pack, row, edit, form)


@at_table(FORM)
def pay(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    form = CoinForm(posted(request), request.seat, initial={"holder": pack.key})
    if form.is_valid():
        with form.showing_refusals():
            actions.pay(request.write, **form.cleaned_data)
            return redirect(pack)
    lead = _("{name} has {coins}.").format(name=pack, coins=coins(pack.owner.coin))
    shown = {"lead": "" if pack.secret else lead, "label": _("Coin") + " {amount}: {holder} → {to}"}
    return prompt(request, form, _("Move coin"), _("Move it"), **shown)


@at_table(FORM)
def retype(request: TableRequest, whose: str) -> HttpResponse:
    pack = own_pack(request.seat, whose)
    form = ListForm(posted(request), pack)
    if form.is_valid():
        actions.retype(request.write, pack.holder, form.changes.get("text", pack.text))
        return redirect(pack)
    return prompt(request, form, _("{name}’s whole list").format(name=pack), _("Save"))


def _named(request: TableRequest) -> tuple[str, str]:
    said = posted(request) or request.GET
    return said.get("line", "")[: limits.NOTE], said.get("mark", "")


def _line_dialog(
    request: TableRequest, pack: Pack, row: PackRow, form: LineForm, giving: GiveForm
) -> HttpResponse:
    context = {"template": "gear/line.html", "pack": pack, "row": row, "giving": giving}
    title = (row.line.label or row.line.words)[: limits.NAME]
    return prompt(request, form, title, _("Save"), **context)
