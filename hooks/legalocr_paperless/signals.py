"""When the consumer hooks run. Nothing here may fail a consume or an edit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from celery.signals import task_postrun, task_prerun, worker_init
from django.db import transaction
from documents.models import Document
from documents.signals import document_consumption_finished, document_updated

from legalocr_paperless import handover, notes
from legalocr_paperless.tasks import annotate

log = logging.getLogger("paperless.legalocr")
REPROCESS = "documents.tasks.update_document_content_maybe_archive_file"
HEAVY_MODULES = "pipeline", "recognize.engine", "summary", "export.archive", "export.thumbnail"


def connect() -> None:
    document_consumption_finished.connect(_consumed)
    document_updated.connect(_updated)
    task_prerun.connect(_task_begins)
    task_postrun.connect(_task_ended)
    worker_init.connect(_preload)
    # The library's messages belong in Paperless's own log.
    logging.getLogger("legalocr_plugin").parent = log


def _consumed(document: Any, **_: Any) -> None:
    with _harmless(document):
        notes.record_reading(document, handover.take() or ())
        _queue(document)


def _updated(document: Any, **_: Any) -> None:
    with _harmless(document):
        if notes.outdated(Document.objects.get(pk=document.pk)):
            _queue(document)


def _task_begins(**_: Any) -> None:
    handover.take()  # whatever a failed consume left is not this task's


def _task_ended(task: Any, args: Any, kwargs: Any, **_: Any) -> None:
    """Reprocess sends no signal of its own, and reports success even when it read nothing."""
    if task.name == REPROCESS and (
        document := Document.objects.filter(pk=kwargs.get("document_id") or args[0]).first()
    ):
        with _harmless(document):
            if (warnings := handover.take()) is not None:
                notes.record_reading(document, warnings)
            _queue(document)


@contextmanager
def _harmless(document: Any) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except Exception:
        log.exception("Could not arrange the note of %s", document)


def _queue(document: Any) -> None:
    transaction.on_commit(lambda: annotate.delay(document.root_document_id or document.pk), robust=True)


def _preload(**_: Any) -> None:
    """Each task runs in a fresh child of the worker, which inherits what is imported here."""
    for module in HEAVY_MODULES:
        import_module(f"legalocr_plugin.{module}")
