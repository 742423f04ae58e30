"""Keep our one note on a document in step with its content.

A consume leaves a hidden, pending note in its own transaction. A task then fills it in and shows it.
If that task is lost, the pending note is how the sweep knows.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from auditlog.context import disable_auditlog
from django.utils import timezone
from documents.caching import clear_document_caches
from documents.models import Document, Note
from documents.search import get_backend
from documents.versioning import get_latest_version_for_root, get_root_document

from legalocr_paperless.metadata import add_tags_and_fields
from legalocr_plugin.hookspecs import Content
from legalocr_plugin.note import PENDING, SIGNATURE, NoteState, fingerprint
from legalocr_plugin.plugins import additions


def record_reading(document: Any, warnings: tuple[str, ...]) -> None:
    """Replace our note with a pending one, if this is the version that people see."""
    root = get_root_document(document)
    if get_latest_version_for_root(root).pk != document.pk:
        return
    state = NoteState(fingerprint(document.content), PENDING, warnings)
    # Unaudited and deleted for good, or an old summary would outlive a redaction.
    with disable_auditlog():
        for note, _ in _ours(root):
            note.hard_delete()
        Note.objects.create(document=root, note=state.note(), deleted_at=timezone.now())


def outdated(root: Any) -> tuple[Any, NoteState] | None:
    """Our note, if it is pending or was made from other text."""
    return next((pair for pair in _ours(root) if pair[1].describes != fingerprint(_text(root))), None)


def bring_up_to_date(root_id: int) -> None:
    """Safe to run twice, or at once: a note is only written if it is still as it was found."""
    while (root := Document.objects.filter(pk=root_id).first()) and (found := outdated(root)):
        note, state = found
        text, is_new = _text(root), state.describes == PENDING
        asked = additions(Content(root.title, text, state.warnings))
        if is_new:  # a tag that a person removed returns only with a new reading
            add_tags_and_fields(root, asked)
        sections = [section for each in asked for section in each.notes]
        shown = bool(sections or state.warnings) and (is_new or not note.is_deleted)
        Note.global_objects.filter(pk=note.pk, note=note.note).update(
            note=replace(state, describes=fingerprint(text)).note(sections if shown else ()),
            deleted_at=None if shown else timezone.now(),
        )
    if root:
        clear_document_caches(root.pk)
        get_backend().add_or_update(root, effective_content=_text(root))


def pending() -> list[int]:
    """The documents whose notes are still to be written, unless they are in the trash."""
    notes = Note.global_objects.filter(user=None, note__endswith=f" {PENDING}]", note__contains=SIGNATURE)
    return list(notes.filter(document__deleted_at=None).values_list("document_id", flat=True))


def _ours(root: Any) -> Iterator[tuple[Any, NoteState]]:
    for note in Note.global_objects.filter(document=root, user=None, note__contains=SIGNATURE):
        if state := NoteState.of(note.note):
            yield note, state


def _text(root: Any) -> str:
    return root.get_effective_content() or ""
