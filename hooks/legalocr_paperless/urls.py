"""Ours come first, since Paperless's end in a catch-all."""

from django.urls import include, path

from legalocr_paperless import menu, views

urlpatterns = [
    path("api/legalocr/documents/<int:pk>/words.<str:name>", views.Download.as_view()),
    path("api/legalocr/menu.js", menu.script, name="legalocr-menu"),
    path("", include("paperless.urls")),
]
