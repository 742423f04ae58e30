"""Download a document's content through one of the exporters."""

from io import BytesIO
from pathlib import Path
from typing import Any

from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.permissions import IsAuthenticated
from rest_framework.views import APIView

from legalocr_paperless import readings, tasks
from legalocr_paperless.access import permitted
from legalocr_plugin.hookspecs import Content
from legalocr_plugin.plugins import exporters


@extend_schema(exclude=True)
class Download(APIView):
    permission_classes = (IsAuthenticated,)

    def get(self, request: Any, pk: int, name: str) -> FileResponse:
        root, version = permitted(request, pk, "view_document")
        exporter = exporters().get(name)
        if exporter is None or not exporter.menu_label:
            raise NotFound
        stored = readings.load(version)
        exporter.write(Content(root.title, version.content, pages=stored or ()), file := BytesIO())
        if not stored and name == "xlsx":
            tasks.queue_rebuild(version)
        file.seek(0)
        filename = Path(root.get_public_filename(archive=True)).stem + exporter.suffix
        headers = {"Cache-Control": "private, no-store"}
        return FileResponse(
            file, as_attachment=True, filename=filename, content_type=exporter.media_type, headers=headers
        )
