"""Celery tasks, on Paperless's own workers."""

from datetime import timedelta

from celery import shared_task
from django.db import OperationalError

from legalocr_paperless import notes

SWEEP_INTERVAL = timedelta(minutes=10)


@shared_task(ignore_result=True, autoretry_for=(OperationalError,), retry_backoff=True)
def annotate(root_id: int) -> None:
    """Run the consumer hooks on a document, and attach the note."""
    notes.bring_up_to_date(root_id)


@shared_task(ignore_result=True)
def sweep(older_than: float = SWEEP_INTERVAL.total_seconds()) -> None:
    """Supply the notes whose tasks were lost with a worker or with Redis."""
    for root_id in notes.left_pending(timedelta(seconds=older_than)):
        notes.bring_up_to_date(root_id)
