"""Scripts and stylesheets have one job each, and are served joined to save round trips."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_safe

from campaign.config.assets import contents

PARTS = {
    "skillbook.css": [
        "common.css",
        "base.css",
        "log/words.css",
        "game.css",
        "dice/shape.css",
        "dice/sheet.css",
        "moments/large.css",
        "moments/moments.css",
    ],
    "tv-shared.css": ["common.css", "log/words.css", "dice/shape.css", "moments/large.css"],
    "skillbook.js": [
        "htmx/live.js",
        "htmx/outbox.js",
        "htmx/waiting.js",
        "htmx/dialog.js",
        "keyboard.js",
        "forms.js",
        "drafts.js",
        "run.js",
        "moments/moments.js",
        "skillbook.js",
    ],
    "table.css": [
        "characters/sheet.css",
        "characters/head.css",
        "rolling/tray.css",
        "gear/sheet.css",
        "fields/sheet.css",
    ],
    "table.js": ["characters/tabs.js", "dice/sheet.js"],
}
TYPES = {"css": "text/css", "js": "text/javascript"}


def bundle_url(name: str) -> str:
    return reverse("bundle", args=[name], query={"v": contents()})


@require_safe
def bundle(request: HttpRequest, name: str) -> HttpResponse:
    if name not in PARTS:
        raise Http404
    parts = ((settings.ASSETS / "static" / part).read_bytes() for part in PARTS[name])
    kind = TYPES[name.rpartition(".")[2]]
    response = HttpResponse(b"\n".join(parts), content_type=f"{kind}; charset=utf-8")
    patch_cache_control(response, immutable=True, max_age=settings.WHITENOISE_MAX_AGE)
    return response
