from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import mark_safe

from campaign.models import Seat
from campaign.pages import TableRequest
from campaign.web.decorators import READ, at_table
from sheets.book.chapters import Book
from sheets.downloads import attachment, wants_secrets
from sheets.rulebook.queries import rulebook_for

STYLESHEETS = (
    "look/tokens.css",
    "look/marks.css",
    "look/parts.css",
    "look/frame.css",
    "skills/rows.css",
    "printing/paper.css",
    "history/recap.css",
    "rulebook/rulebook.css",
    "book/book.css",
)


@at_table(READ)
def book(request: TableRequest) -> HttpResponse:
    now, static = timezone.localtime(), settings.ASSETS / "static"
    styles = "".join((static / name).read_text("utf-8") for name in STYLESHEETS)
    onlooker, book = Seat.onlooker(request.campaign), Book(request.seat, wants_secrets(request))
    context = {"book": book, "seat": onlooker, "made": now, "styles": mark_safe(styles)}
    html = render_to_string("book/book.html", context | rulebook_for(onlooker), request)
    return HttpResponse(html, headers=attachment(f"{request.campaign} {now.date()}", "html"))
