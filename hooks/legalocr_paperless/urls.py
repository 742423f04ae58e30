"""Ours come first, since Paperless's end in a catch-all."""

from django.urls import include, path, re_path

from legalocr_paperless import download, front_end, proofreading

ASSETS = r"menu\.js|theme\.js|queue\.js|proofread\.js|sheet\.js|proofread\.css"

document = [
    path("words.<str:name>", download.Download.as_view()),
    path("proofreading", proofreading.Proofreading.as_view()),
    path("pages/<int:number>", proofreading.PageWords.as_view()),
    path("pages/<int:number>.jpg", proofreading.PagePicture.as_view()),
]
urlpatterns = [
    path("api/legalocr/documents/<int:pk>/", include(document)),
    re_path(rf"^api/legalocr/(?P<name>{ASSETS})$", front_end.asset, name="legalocr-asset"),
    path("legalocr/proofread/", front_end.page),
    path("legalocr/proofread/<int:pk>/", front_end.page),
    path("", include("paperless.urls")),
]
