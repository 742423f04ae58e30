"""Put the exporters in Paperless's own Download menu."""

import json
from collections.abc import Callable
from importlib.resources import files

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from legalocr_plugin.plugins import exporters

View = Callable[[HttpRequest], HttpResponse]


def add_script(get_response: View) -> View:
    """Middleware. It touches the front end's own page, and never a stored document."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if (
            request.resolver_match
            and request.resolver_match.url_name == "base"
            and response.status_code == 200
        ):
            entries = {name: each.menu_label for name, each in exporters().items() if each.menu_label}
            tag = format_html(
                '<script src="{}" data-entries="{}" defer></script>',
                reverse("legalocr-menu"),
                json.dumps(entries),
            )
            response.content = response.content.replace(b"</body>", f"{tag}</body>".encode())
        return response

    return middleware


def script(request: HttpRequest) -> HttpResponse:
    """From a view, since static files are collected before a plugin is installed."""
    return HttpResponse((files(__package__) / "menu.js").read_bytes(), content_type="text/javascript")
