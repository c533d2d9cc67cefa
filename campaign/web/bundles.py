"""Scripts and stylesheets have one job each, and are served joined to save round trips."""

import re

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaign.config.assets import contents

FOR_ANY_SCREEN = ["look/tokens.css", "look/marks.css"]
PARTS = {
    "skillbook.css": [
        *FOR_ANY_SCREEN,
        *("look/parts.css", "look/forms.css", "look/frame.css", "look/tray.css"),
        *("log/lines.css", "skills/rows.css", "clock/clock.css"),
    ],
    "tv-shared.css": FOR_ANY_SCREEN,
    "skillbook.js": [
        *("htmx/live.js", "htmx/outbox.js", "htmx/waiting.js", "htmx/dialog.js"),
        *("keyboard.js", "forms.js", "drafts.js", "run.js", "pops.js", "tray.js"),
        "moments/moments.js",
        "skillbook.js",
    ],
    "table.css": ["characters/sheet.css", "dice/sheet.css", "gear/sheet.css", "fields/sheet.css"],
    "table.js": ["characters/tabs.js", "dice/sheet.js", "skills/inking.js", "skills/finding.js"],
}
COMMENTS = {"css": rb"(?s)/\*.*?\*/", "js": rb"(?m)^ *//.*$"}  # an eighth of what is fetched
TYPES = {"css": "text/css", "js": "text/javascript"}


def bundle_url(name: str) -> str:
    return reverse("bundle", args=[name], query={"v": contents()})


@require_safe
def bundle(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PARTS:
        raise Http404
    parts = ((settings.ASSETS / "static" / part).read_bytes() for part in PARTS[name])
    kind = name.rpartition(".")[2]
    body = re.sub(COMMENTS[kind], b"", b"\n".join(parts))
    response = HttpResponse(body, content_type=f"{TYPES[kind]}; charset=utf-8")
    patch_cache_control(response, immutable=True, max_age=settings.WHITENOISE_MAX_AGE)
    return response
