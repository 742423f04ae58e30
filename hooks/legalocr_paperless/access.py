"""Paperless's permissions, for our own views."""

from typing import Any

from django.shortcuts import get_object_or_404
from documents.models import Document
from documents.permissions import has_perms_owner_aware
from documents.versioning import get_root_document, resolve_effective_document
from rest_framework.exceptions import NotFound, PermissionDenied


def permitted(request: Any, pk: int, *rights: str) -> tuple[Any, Any]:
    """The root document, and the version of it that is asked for."""
    if not request.user.has_perms([f"documents.{right}" for right in rights]):
        raise PermissionDenied
    asked = get_object_or_404(Document, pk=pk)
    root = get_root_document(asked)  # a version's own row may have no owner
    if root.is_deleted:
        raise NotFound
    if not all(has_perms_owner_aware(request.user, right, root) for right in rights):
        raise PermissionDenied
    if (version := resolve_effective_document(asked, request).document) is None:
        raise NotFound
    return root, version
