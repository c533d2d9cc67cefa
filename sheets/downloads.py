"""What downloads have in common, and CSV that Excel opens properly."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

ROWS_AT_A_TIME = 200
# A cell that starts with one of these would run as a formula, so it gets an apostrophe first.
FORMULA = ("=", "+", "-", "@", "\t", "\r")


def _as_cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA) else value


def attachment(name: str, extension: str) -> dict[str, str]:
    filename = f"{slugify(name, allow_unicode=True) or 'skillbook'}.{extension}"
    return {"Content-Disposition": content_disposition_header(True, filename) or ""}


def wants_secrets(request: HttpRequest) -> bool:
    """Whatever may be passed round holds only what every member may read, unless this is so."""
    return request.GET.get("secrets") == "yes"


def separator_for(request: HttpRequest) -> str:
    """Where a comma marks a fraction, Excel splits only at semicolons."""
    return ";" if request.GET.get("separator") == "semicolon" else ","


def csv_response(
    name: str, rows: Iterable[Sequence[object]], separator: str = ","
) -> StreamingHttpResponse:
    def chunks(remaining: Iterator[Sequence[object]]) -> Iterator[str]:
        yield "\N{BYTE ORDER MARK}"  # without it, Excel does not read UTF-8
        while batch := list(islice(remaining, ROWS_AT_A_TIME)):
            text = io.StringIO()
            csv.writer(text, delimiter=separator).writerows(map(_as_cell, row) for row in batch)
            yield text.getvalue()

    return StreamingHttpResponse(
        chunks(iter(rows)), content_type="text/csv; charset=utf-8", headers=attachment(name, "csv")
    )
