import hashlib

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from campaign.access import own_seat
from campaign.pages import TableRequest, page, posted
from campaign.web.decorators import FORM, READ, at_table
from rules.refusal import Refusal
from sheets import access
from sheets.models import Character, Portrait
from sheets.portraits import actions, pictures
from sheets.portraits.forms import PortraitForm, Upload

FOR_GOOD = "private, max-age=31536000, immutable"


def portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponseBase:
    """A picture is decoded before the write begins, so that nobody's roll waits for it."""
    upload: Upload = None
    if file := request.FILES.get("picture"):
        access.owned_character(own_seat(request, campaign_id), character_id)
        # A receipt reads only these, and must tell another picture from the same one resent.
        said = request.POST.copy()
        said["picture"] = hashlib.file_digest(file, "sha256").hexdigest()
        file.seek(0)
        request.POST = said  # type: ignore[assignment]
        try:
            upload = pictures.clean_upload(file)
        except Refusal as refusal:
            upload = refusal
    return _change(request, campaign_id, character_id=character_id, upload=upload)


@at_table(FORM)
def _change(request: TableRequest, character_id: int, upload: Upload) -> HttpResponse:
    character = access.owned_character(request.seat, character_id)
    form = PortraitForm(posted(request), character, upload)
    if form.is_valid():
        actions.set_colour(request.write, character, form.changes.get("colour") or character.colour)
        if form.cleaned_data["picture"] or form.cleaned_data["remove"]:
            actions.set_picture(request.write, character, form.cleaned_data["picture"])
        return redirect(character)
    title = _("{name}’s picture and colour").format(name=character)
    return page(request, "portraits/change.html", form=form, character=character, title=title)


@at_table(READ)
def picture(request: TableRequest, character_id: int) -> HttpResponse:
    return picture_of(request, access.character(request.seat, character_id))


def picture_of(request: HttpRequest, character: Character) -> HttpResponse:
    image = bytes(get_object_or_404(Portrait, character=character).image)
    response = HttpResponse(image, content_type=pictures.MEDIA_TYPE)
    if request.GET.get("mark") == pictures.mark_of(image):
        response["Cache-Control"] = FOR_GOOD
    return response
