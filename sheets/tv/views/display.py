from django.http import Http404, HttpRequest, HttpResponse


def display(request: HttpRequest, code: str, overlay: bool = False) -> HttpResponse:
    raise Http404
