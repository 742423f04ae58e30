"""Download a document's content through one of the exporters."""

from io import BytesIO
from pathlib import Path
from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from documents.models import Document
from documents.permissions import ViewDocumentsPermissions, has_perms_owner_aware
from documents.versioning import get_root_document, resolve_effective_document
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.permissions import IsAuthenticated
from rest_framework.views import APIView

from legalocr_plugin.hookspecs import Content
from legalocr_plugin.plugins import exporters


@extend_schema(exclude=True)
class Download(APIView):
    permission_classes = IsAuthenticated, ViewDocumentsPermissions

    def get(self, request: Any, pk: int, name: str) -> FileResponse:
        asked = get_object_or_404(Document, pk=pk)
        root = get_root_document(asked)  # a version's own row may have no owner
        if root.is_deleted:
            raise NotFound
        if not has_perms_owner_aware(request.user, "view_document", root):
            raise PermissionDenied
        version = resolve_effective_document(asked, request).document
        exporter = exporters().get(name)
        if version is None or exporter is None or not exporter.menu_label:
            raise NotFound
        exporter.write(Content(root.title, version.content), file := BytesIO())
        file.seek(0)
        filename = Path(root.get_public_filename(archive=True)).stem + exporter.suffix
        headers = {"Cache-Control": "private, no-store"}
        return FileResponse(
            file, as_attachment=True, filename=filename, content_type=exporter.media_type, headers=headers
        )
