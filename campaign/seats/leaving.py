"""A form that ends one's own seat has nowhere to keep a receipt, so the session stands in."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect

View = Callable[..., HttpResponseBase]


def farewell(request: HttpRequest) -> None:
    request.session["left_by"] = request.path


def once_gone(view: View) -> View:
    """After `farewell`, a second tap or the Back button leads home, not to an error."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, **kwargs)
        except Http404:
            if request.session.get("left_by") != request.path:
                raise
            return redirect("home")

    return wrapper
