"""The API behind the proofreading page."""

from dataclasses import replace
from io import BytesIO
from typing import Any

from auditlog.context import set_actor
from django.db import transaction
from django.http import HttpResponse
from django.utils import timezone
from documents.models import Document, Tag
from documents.signals import document_updated
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAuthenticated
from rest_framework.response import Response
from rest_framework.views import APIView

from legalocr_paperless import audit, notes, readings, tasks
from legalocr_paperless.access import permitted
from legalocr_paperless.config import MIME_TYPES
from legalocr_plugin.alignment import Alignment
from legalocr_plugin.document import main_direction
from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.geometry import Box
from legalocr_plugin.note import Flag, NoteState
from legalocr_plugin.page_view import page_view
from legalocr_plugin.proofreading import Conflict, Edit, accepted, doubts, edited
from legalocr_plugin.review import REVIEW_TAG, after_proofreading

RIGHTS = "view_document", "change_document"
PRIVATE = {"Cache-Control": "private, no-store"}


class EditForm(serializers.Serializer):
    word = serializers.IntegerField(min_value=-1)
    text = serializers.CharField(allow_blank=True, max_length=10_000)
    after = serializers.BooleanField(default=False)


class PageForm(serializers.Serializer):
    number = serializers.IntegerField(min_value=1)
    seen = serializers.ListField(child=serializers.CharField())
    edits = EditForm(many=True)
    accepted = serializers.ListField(
        child=serializers.ListField(child=serializers.FloatField(), min_length=4, max_length=4)
    )


class SaveForm(serializers.Serializer):
    version = serializers.IntegerField()
    pages = PageForm(many=True)
    finished = serializers.BooleanField(default=False)


@extend_schema(exclude=True)
class Proofreading(APIView):
    permission_classes = (IsAuthenticated,)

    def get(self, request: Any, pk: int) -> Response:
        return Response(_overview(*permitted(request, pk, *RIGHTS)), headers=PRIVATE)

    def post(self, request: Any, pk: int) -> Response:
        (form := SaveForm(data=request.data)).is_valid(raise_exception=True)
        with transaction.atomic(), set_actor(request.user):
            notes.lock(permitted(request, pk, *RIGHTS)[0])
            root, version = permitted(request, pk, *RIGHTS)  # as it is now that no one else can write
            if version.pk != form.validated_data["version"]:
                return Response(
                    {"detail": "The document has a newer version. Open it again."}, status.HTTP_409_CONFLICT
                )
            conflicts = _save(root, version, form.validated_data["pages"], request.user)
            overview = _overview(root, version)
            nothing_left = (
                overview["boxes"] and not overview["doubts"] and not after_proofreading(overview["warnings"])
            )
            finished = bool(not conflicts and (form.validated_data["finished"] or nothing_left))
            _vouch(root, finished)
        notes.reindex(root := Document.objects.get(pk=root.pk))
        document_updated.send(sender=type(self), document=root)
        lost = [
            {"page": each.edit.page, "yours": each.edit.text, "theirs": each.theirs} for each in conflicts
        ]
        return Response(overview | {"conflicts": lost, "finished": finished}, headers=PRIVATE)


@extend_schema(exclude=True)
class PageWords(APIView):
    permission_classes = (IsAuthenticated,)

    def get(self, request: Any, pk: int, number: int) -> Response:
        _, version = permitted(request, pk, *RIGHTS)
        pages = Alignment(version.content, readings.load(version) or ())
        if not 1 <= number <= len(pages):
            raise NotFound
        return Response(page_view(pages[number - 1]), headers=PRIVATE)


@extend_schema(exclude=True)
class PagePicture(APIView):
    permission_classes = (IsAuthenticated,)

    def get(self, request: Any, pk: int, number: int) -> HttpResponse:
        from legalocr_plugin.export.picture import page_picture

        _, version = permitted(request, pk, *RIGHTS)
        stored = readings.load(version)
        ours = version.mime_type in MIME_TYPES or not version.has_archive_version
        try:
            turn = main_direction(stored[number - 1].lines) if stored else 0
            picture = page_picture(version.source_path if ours else version.archive_path, number - 1, turn)
        except (IndexError, LegalOcrError) as error:
            raise NotFound from error
        picture.save(file := BytesIO(), "JPEG", quality=75)
        return HttpResponse(file.getvalue(), content_type="image/jpeg", headers=PRIVATE)


def _overview(root: Any, version: Any) -> dict[str, Any]:
    stored, state = readings.load(version), notes.state_of(root)
    if not stored:
        transaction.on_commit(lambda: tasks.queue_rebuild(version))
    return {
        "title": root.title,
        "version": version.pk,
        "pages": len(Alignment(version.content, stored or ())),
        "boxes": bool(stored),
        "coming": not stored and version.mime_type in MIME_TYPES,
        "warnings": state.warnings if state else (),
        "doubts": [[each.page, each.at, each.unread] for each in doubts(version.content, stored or ())],
    }


def _save(root: Any, version: Any, pages: list[dict[str, Any]], user: Any) -> list[Conflict]:
    stored = readings.load(version)
    edits = [Edit(page["number"], **edit) for page in pages for edit in page["edits"]]
    text, conflicts = edited(
        version.content, stored or (), {page["number"]: page["seen"] for page in pages}, edits
    )
    if not notes.state_of(root):  # from before the plugin
        notes.record_reading(version, None, machines=False)
    if text != version.content:
        version.content = text
        version.save(update_fields=["content", "modified"])
        if version.pk != root.pk:  # the history that people see is the root's
            audit.record(root, {"Version Proofread": ["None", version.pk]}, "Proofread", user)
    if stored:
        changed = {
            page["number"] - 1: accepted(stored[page["number"] - 1], {Box(*box) for box in page["accepted"]})
            for page in pages
            if page["accepted"] and page["number"] <= len(stored)
        }
        readings.amend(version, stored, changed)
    return conflicts


def _vouch(root: Any, finished: bool) -> None:
    def proofread(state: NoteState) -> NoteState:
        left = after_proofreading(state.warnings) if finished else state.warnings
        return replace(state, flags=state.flags | {Flag.PROOFREAD}, warnings=left)

    notes.restate(root, proofread)
    Document.objects.filter(pk=root.pk).update(modified=timezone.now())
    if finished:
        root.tags.remove(*Tag.objects.filter(name=REVIEW_TAG))
