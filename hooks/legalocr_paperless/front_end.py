"""Our entries in Paperless's own front end, and our pages. They hold no data: that comes through the API."""

import json
from collections.abc import Callable
from importlib.resources import files
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template import RequestContext, engines
from django.urls import reverse
from django.utils.html import format_html

from legalocr_plugin.plugins import exporters
from legalocr_plugin.review import REVIEW_TAG

View = Callable[[HttpRequest], HttpResponse]

PAGES = files(__package__) / "pages"
MEDIA_TYPES = {"js": "text/javascript", "css": "text/css"}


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
                '<script src="{}" data-entries="{}" data-proofread="{}" defer></script>',
                reverse("legalocr-asset", args=["menu.js"]),
                json.dumps(entries),
                "yes" * request.user.has_perm("documents.change_document"),
            )
            response.content = response.content.replace(b"</body>", f"{tag}</body>".encode())
        return response

    return middleware


def asset(request: HttpRequest, name: str) -> HttpResponse:
    """From a view, since static files are collected before a plugin is installed."""
    return HttpResponse((PAGES / name).read_bytes(), content_type=MEDIA_TYPES[name.rpartition(".")[2]])


@login_required
def page(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    """The proofreading of one document, or the queue."""
    template = engines["django"].engine.from_string((PAGES / "proofread.html").read_text("utf-8"))
    chosen: dict[str, Any] = getattr(getattr(request.user, "ui_settings", None), "settings", None) or {}
    dark = chosen.get("dark_mode", {})
    theme = (
        "auto" if _is_on(dark.get("use_system", True)) else "dark" if _is_on(dark.get("enabled")) else "light"
    )
    context = {
        "pk": pk,
        "theme": theme,
        "colour": chosen.get("theme", {}).get("color", ""),
        "tag": REVIEW_TAG,
    }
    return HttpResponse(template.render(RequestContext(request, context)))


def _is_on(setting: object) -> bool:
    return setting in (True, "true")  # the front end saves some as strings
