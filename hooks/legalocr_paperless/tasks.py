"""Celery tasks, on Paperless's own workers."""

import logging
from datetime import timedelta

from celery import shared_task
from django.core.cache import cache
from django.db import OperationalError

from legalocr_paperless import notes

log = logging.getLogger("paperless.legalocr")
SWEEP_INTERVAL = timedelta(minutes=10)
QUEUED = "legalocr-annotate-queued"


def queue_annotate() -> None:
    """Once for a batch of scans: every task costs the worker a new process, which takes seconds."""
    if cache.add(QUEUED, True, timeout=60):
        annotate.delay()


@shared_task(ignore_result=True)
def annotate() -> None:
    """Run the consumer hooks on each newly read document. It is also the sweep, for tasks that were lost."""
    cache.delete(QUEUED)
    for root_id in notes.pending():
        if cache.add(claim := f"legalocr-annotating-{root_id}", True, timeout=120):
            try:
                notes.bring_up_to_date(root_id)
            except Exception:  # it stays pending, and must not hold up the others
                log.exception("Could not write the note of document %d", root_id)
            finally:
                cache.delete(claim)


@shared_task(ignore_result=True, autoretry_for=(OperationalError,), retry_backoff=True)
def refresh(root_id: int) -> None:
    """After a person changed the content."""
    notes.bring_up_to_date(root_id)
