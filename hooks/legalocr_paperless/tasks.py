"""Celery tasks, on Paperless's own workers."""

import logging
import time
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.core.cache import cache
from django.db import OperationalError
from django.utils import timezone
from documents.models import Document

from legalocr_paperless import notes, readings
from legalocr_paperless.config import MIME_TYPES

log = logging.getLogger("paperless.legalocr")
SWEEP_INTERVAL = timedelta(minutes=10)
QUEUED, LAST_SWEEP = "legalocr-annotate-queued", "legalocr-last-sweep"
TURN_SECONDS = 20  # of a backfill, before it lets the scans that are waiting have the worker


def queue_annotate() -> None:
    """Once for a batch of scans: every task costs the worker a new process, which takes seconds."""
    if cache.add(QUEUED, True, timeout=60):
        annotate.delay()


def queue_rebuild(version: Any) -> None:
    """A web request never reads a file. It asks for this, and does without the boxes."""
    try:
        if version.mime_type in MIME_TYPES and cache.add(f"legalocr-rebuild-{version.pk}", True, timeout=600):
            rebuild.delay(version.pk)
    except Exception as error:  # Redis is away
        log.warning("Could not ask for the boxes of %s: %s", version, error)


@shared_task(ignore_result=True)
def annotate() -> None:
    """Run the consumer hooks on each newly read document."""
    cache.delete(QUEUED)
    _bring_up_to_date(notes.pending())


@shared_task(ignore_result=True)
def sweep() -> None:
    """Make good the tasks that were lost with a worker or with Redis."""
    now = timezone.now()
    since = cache.get(LAST_SWEEP, now - timedelta(days=7)) - SWEEP_INTERVAL
    _bring_up_to_date([*notes.pending(), *notes.left_behind(since)])
    cache.set(LAST_SWEEP, now, timeout=None)
    readings.sweep()


@shared_task(ignore_result=True, autoretry_for=(OperationalError,), retry_backoff=True)
def refresh(root_id: int) -> None:
    """After a person changed the content."""
    notes.bring_up_to_date(root_id)


@shared_task(ignore_result=True)
def rebuild(version_id: int) -> None:
    for version in Document.objects.filter(pk=version_id):
        if readings.load(version) or readings.rebuild(version):
            cache.delete(f"legalocr-rebuild-{version_id}")


@shared_task
def backfill(root_ids: list[int], read: bool, again: bool) -> dict[int, str]:
    """What became of as many of these as fit in one turn."""
    from legalocr_paperless.backfill import bring_along

    ends, results = time.monotonic() + TURN_SECONDS, {}
    for root_id in root_ids:
        results[root_id] = bring_along(root_id, read, again).value
        if time.monotonic() > ends:
            break
    return results


def _bring_up_to_date(root_ids: Iterable[int]) -> None:
    for root_id in dict.fromkeys(root_ids):
        if cache.add(claim := f"legalocr-annotating-{root_id}", True, timeout=120):
            try:
                notes.bring_up_to_date(root_id)
            except Exception:  # it stays as it is for the sweep, and must not hold up the others
                log.exception("Could not write the note of document %d", root_id)
            finally:
                cache.delete(claim)
