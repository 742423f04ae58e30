"""When the consumer hooks run. Nothing here may fail a consume or an edit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from celery.signals import task_postrun, task_prerun, worker_init
from django.db import transaction
from django.db.models.signals import post_delete
from django_softdelete.signals import post_restore
from documents.models import Document
from documents.signals import document_consumption_finished, document_updated
from documents.utils import compute_checksum

from legalocr_paperless import audit, handover, notes, readings
from legalocr_paperless.tasks import queue_annotate, refresh
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.lexicon import is_word
from legalocr_plugin.note import PENDING

log = logging.getLogger("paperless.legalocr")
REPROCESS = "documents.tasks.update_document_content_maybe_archive_file"
HEAVY_MODULES = "pipeline", "recognize.engine", "case", "export.archive", "export.thumbnail"


def connect() -> None:
    document_consumption_finished.connect(_consumed)
    document_updated.connect(_updated)
    post_restore.connect(_restored, sender=Document)
    post_delete.connect(_purged, sender=Document)
    task_prerun.connect(_task_begins)
    task_postrun.connect(_task_ended)
    worker_init.connect(_preload)
    audit.connect()
    # The library's messages belong in Paperless's own log.
    logging.getLogger("legalocr_plugin").parent = log


def read_again(file: Path, text: str, parsed: handover.Parsed) -> None:
    """The parser has read a stored file. Neither Reprocess nor `document_archiver` sends a signal."""
    for version in Document.objects.filter(checksum=compute_checksum(file)):
        if version.source_path == file and version.content == text:
            with _harmless(version):
                notes.record_reading(version, parsed)
                _after_reading(version)


def _consumed(document: Any, **_: Any) -> None:
    with _harmless(document):
        notes.record_reading(document, handover.take())
        transaction.on_commit(queue_annotate, robust=True)


def _updated(document: Any, **_: Any) -> None:
    with _harmless(document):
        found = notes.outdated(Document.objects.get(pk=document.pk))
        if found and found[1].describes != PENDING:
            transaction.on_commit(lambda: refresh.delay(document.pk), robust=True)


def _restored(instance: Any, **_: Any) -> None:
    if instance.root_document_id:
        transaction.on_commit(lambda: refresh.delay(instance.root_document_id), robust=True)


def _purged(instance: Any, **_: Any) -> None:
    readings.forget(instance)


def _task_begins(**_: Any) -> None:
    handover.take()  # whatever a failed consume left is not this task's


def _task_ended(task: Any, args: Any, kwargs: Any, **_: Any) -> None:
    """For a Reprocess by another parser, as of an Office file."""
    if task.name == REPROCESS:
        for version in Document.objects.filter(pk=kwargs.get("document_id") or args[0]):
            _after_reading(version)


def _after_reading(version: Any) -> None:
    """This also indexes the latest version again, where Reprocess has indexed the oldest."""
    transaction.on_commit(lambda: notes.bring_up_to_date(version.root_document_id or version.pk), robust=True)


@contextmanager
def _harmless(document: Any) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except Exception:
        log.exception("Could not arrange the note of %s", document)


def _preload(**_: Any) -> None:
    """Each task runs in a fresh child of the worker, which inherits what is imported here."""
    for module in HEAVY_MODULES:
        import_module(f"legalocr_plugin.{module}")
    with suppress(EngineFault):  # each consume will report it
        import_module("legalocr_plugin.recognize.model").line_model("eng")
        is_word("warm")
