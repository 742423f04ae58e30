"""Keep our one note on a document in step with its content.

A consume leaves a hidden, pending note in its own transaction. A task then fills it in and shows it.
If that task is lost, the pending note is how the sweep knows.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from documents.caching import clear_document_caches
from documents.models import Document, Note
from documents.search import get_backend
from documents.versioning import get_latest_version_for_root, get_root_document

from legalocr_paperless import readings
from legalocr_paperless.handover import Parsed
from legalocr_paperless.metadata import add_tags, fill_fields
from legalocr_plugin import document as read
from legalocr_plugin.hookspecs import Content
from legalocr_plugin.note import PENDING, SIGNATURE, STALE, UNKNOWN, Flag, NoteState, fingerprint
from legalocr_plugin.plugins import additions
from legalocr_plugin.review import warnings


def record_reading(version: Any, parsed: Parsed | None, machines: bool = True) -> None:
    """Make our note a pending one, if this is the version that people see. `parsed` is our parser's."""
    if parsed and parsed.pages:
        readings.keep(version, parsed.pages)
    root = get_root_document(version)
    if get_latest_version_for_root(root).pk != version.pk:
        return
    state = NoteState(
        fingerprint(version.content) if machines else UNKNOWN,
        PENDING,
        parsed.warnings if parsed else (),
        frozenset(() if parsed else {Flag.INHERITED}),
        version=version.pk if version.pk != root.pk else None,
    )
    with transaction.atomic():
        lock(root)
        (note, old), *doubles = [*_ours(root)] or [(Note(document=root), state)]
        for double, _ in doubles:
            double.hard_delete()
        note.note = replace(state, filled=old.filled).note()
        note.created = note.deleted_at = timezone.now()
        note.save()


def state_of(root: Any) -> NoteState | None:
    """`root` is a document or its id."""
    return next((state for _, state in _ours(root)), None)


def restate(root: Any, change: Callable[[NoteState], NoteState]) -> None:
    """Change what the note knows, and leave it to be written anew."""
    for note, state in _ours(root):
        describes = PENDING if state.describes == PENDING else STALE
        Note.global_objects.filter(pk=note.pk).update(note=replace(change(state), describes=describes).note())


def outdated(root: Any) -> tuple[Any, NoteState] | None:
    """Our note, if it is pending or was made from other text."""
    return next((pair for pair in _ours(root) if pair[1].describes != fingerprint(_text(root))), None)


def bring_up_to_date(root_id: int) -> None:
    """Safe to run twice, or at once: a note is only written if it is still as it was found."""
    while (root := Document.objects.filter(pk=root_id).first()) and (found := outdated(root)):
        _write(root, found[0], _of_latest_version(root, found[1]))
    if root:
        reindex(root)


def reindex(root: Any) -> None:
    clear_document_caches(root.pk)
    get_backend().add_or_update(root, effective_content=_text(root))


def pending() -> list[int]:
    """The documents whose notes are still to be written, unless they are in the trash."""
    notes = _all_ours().filter(note__endswith=f" {PENDING}]", document__deleted_at=None)
    return list(notes.values_list("document_id", flat=True))


def left_behind(since: datetime) -> list[int]:
    """The documents whose content changed while no task heard of it."""
    changed = Document.objects.filter(
        Q(modified__gte=since) | Q(versions__modified__gte=since), root_document=None
    )
    return [root.pk for root in changed.distinct().iterator() if outdated(root)]


def is_ours(note: Any) -> bool:
    return note.user_id is None and NoteState.of(note.note) is not None


def _write(root: Any, note: Any, state: NoteState) -> None:
    text, is_new = _text(root), state.describes == PENDING
    asked = additions(Content(root.title, text, state.warnings))
    sections = [section for each in asked for section in each.notes]
    # Paperless's own deletion leaves this id, and our hiding does not.
    shown = bool(sections or state.warnings) and note.transaction_id is None
    with transaction.atomic():
        lock(root)
        as_found = Note.global_objects.filter(pk=note.pk, note=note.note, transaction_id=note.transaction_id)
        if not as_found.exists():
            return
        if is_new:  # a tag or a value that a person removed returns only with a new reading
            add_tags(root, [tag for each in asked for tag in each.tags])
        filled = fill_fields(
            root, {name: v for each in asked for name, v in each.fields.items()}, state.filled, is_new
        )
        as_found.update(
            note=replace(state, describes=fingerprint(text), filled=filled).note(sections if shown else ()),
            deleted_at=None if shown else timezone.now(),
        )


def _of_latest_version(root: Any, state: NoteState) -> NoteState:
    """When a version is deleted, its warnings give way to those of the one before."""
    latest = get_latest_version_for_root(root)
    if state.version in (None, latest.pk):
        return state
    stored = readings.load(latest)
    return NoteState(
        stored.read if stored else UNKNOWN,
        PENDING,
        warnings(read.Document(tuple(stored), latest.source_path)) if stored else (),
        filled=state.filled,
        version=latest.pk,
    )


def lock(root: Any) -> None:
    """Until the transaction ends."""
    Document.objects.select_for_update().filter(pk=root.pk).values_list("pk").first()


def _all_ours() -> Any:
    return Note.global_objects.filter(user=None, note__contains=SIGNATURE)


def _ours(root: Any) -> Iterator[tuple[Any, NoteState]]:
    for note in _all_ours().filter(document=root).order_by("pk"):
        if state := NoteState.of(note.note):
            yield note, state


def _text(root: Any) -> str:
    return root.get_effective_content() or ""
