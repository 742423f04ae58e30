"""When the consumer hooks run. Nothing here may fail a consume or an edit."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any

from celery.signals import task_postrun, task_prerun, worker_init
from django.db import transaction
from documents.models import Document
from documents.signals import document_consumption_finished, document_updated

from legalocr_paperless import handover, notes
from legalocr_paperless.tasks import queue_annotate, refresh
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.lexicon import is_word
from legalocr_plugin.note import PENDING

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
        transaction.on_commit(queue_annotate, robust=True)


def _updated(document: Any, **_: Any) -> None:
    with _harmless(document):
        found = notes.outdated(Document.objects.get(pk=document.pk))
        if found and found[1].describes != PENDING:
            transaction.on_commit(lambda: refresh.delay(document.pk), robust=True)


def _task_begins(**_: Any) -> None:
    handover.take()  # whatever a failed consume left is not this task's


def _task_ended(task: Any, args: Any, kwargs: Any, **_: Any) -> None:
    """Reprocess sends no signal of its own, and reports success even when it read nothing."""
    if task.name != REPROCESS:
        return
    for document in Document.objects.filter(pk=kwargs.get("document_id") or args[0]):
        with _harmless(document):
            if (warnings := handover.take()) is not None:
                notes.record_reading(document, warnings)
            # This also indexes the latest version again, where Reprocess has indexed the oldest.
            transaction.on_commit(partial(notes.bring_up_to_date, document.root_document_id or document.pk))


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
