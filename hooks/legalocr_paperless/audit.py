"""Paperless's audit log: what must stay out of it, and what it says about who wrote a content."""

from typing import Any

from auditlog.signals import pre_log
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models.signals import pre_delete
from documents.models import CustomFieldInstance, Document, Note

from legalocr_paperless.notes import is_ours

REPROCESSED = "Update document content"  # Paperless's own words for a machine's reading


def connect() -> None:
    if settings.AUDIT_LOG_ENABLED:
        pre_log.connect(_is_worth_logging, sender=Note)
        pre_delete.connect(_purging, sender=Document)


def record(document: Any, changes: dict[str, list[Any]], reason: str, actor: Any = None) -> None:
    if settings.AUDIT_LOG_ENABLED:
        log = _log()
        log.objects.log_create(
            document,
            changes=changes,
            action=log.Action.UPDATE,
            actor=actor,
            additional_data={"reason": reason},
        )


def shows_a_machine_wrote(version: Any) -> bool:
    """Whether its consume or a Reprocess made the last entry on its content, and gave the one it has."""
    if not settings.AUDIT_LOG_ENABLED:
        return False
    for entry in _log().objects.get_for_object(version).order_by("-timestamp", "-pk").iterator():
        if "content" in (changes := entry.changes_dict):
            machine = (
                entry.action == entry.Action.CREATE
                or (entry.additional_data or {}).get("reason") == REPROCESSED
            )
            return bool(machine and changes["content"][1] == version.content)
    return False


def _is_worth_logging(instance: Any, **_: Any) -> bool:
    """An entry holds the whole note, so an old summary would outlive a redaction."""
    return not is_ours(instance)


def _purging(instance: Any, **_: Any) -> None:
    """Emptying the trash clears a document's own entries, but logs each of its fields and notes."""
    if not instance.is_deleted:  # only on its way to the trash
        return
    ours = [note.pk for note in Note.global_objects.filter(document=instance) if is_ours(note)]
    fields = list(CustomFieldInstance.global_objects.filter(document=instance).values_list("pk", flat=True))
    for model, ids in ((Note, ours), (CustomFieldInstance, fields if ours else [])):
        kind = ContentType.objects.get_for_model(model)
        transaction.on_commit(_log().objects.filter(content_type=kind, object_id__in=ids).delete, robust=True)


def _log() -> Any:
    from auditlog.models import LogEntry  # its app is not installed where the log is off

    return LogEntry
