"""`manage.py legalocr_backfill`."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from documents.models import Document, Tag
from documents.search import get_backend
from rich.console import Console
from rich.progress import track

from legalocr_paperless import notes, tasks
from legalocr_paperless.backfill import Verdict, examine

MOST_IN_A_TURN = 50
WORTH_NAMING = Verdict.CORRECTED, Verdict.FAILED, Verdict.POORER
NAMED = 20


class Command(BaseCommand):
    help = "Count the stored documents that LegalOCR could read or summarise, and with --run do it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--run", choices=["read", "summarize"], help="Without it, nothing is changed.")
        parser.add_argument("--query", help="Only what this search finds.")
        parser.add_argument("--tag", help="Only documents with this tag.")
        parser.add_argument(
            "--only-unread", action="store_true", help="Only those with scans that were never read."
        )
        parser.add_argument(
            "--again", action="store_true", help="Also what an earlier model or version has done."
        )
        parser.add_argument(
            "--at-once", type=int, default=settings.TASK_WORKERS, help="How many workers to use."
        )

    def handle(self, run: str | None, again: bool, only_unread: bool, at_once: int, **options: Any) -> None:
        if at_once < 1:
            raise CommandError("--at-once must be 1 or more.")
        chosen = _chosen(options["query"], options["tag"])
        found = dict.fromkeys(chosen.values_list("pk", flat=True), Verdict.DONE)
        if only_unread or not run:
            looked_at = ((root.pk, examine(root, again)) for root in chosen.iterator())
            found = dict(self._shown(looked_at, len(found), "Looking"))
            found = {
                pk: verdict for pk, verdict in found.items() if verdict is Verdict.UNREAD or not only_unread
            }
        if run:
            due = [pk for pk in found if run == "read" or again or not notes.state_of(pk)]
            found |= self._shown(_on_workers(due, at_once, run == "read", again), len(due), "Working")
        self._report(found)
        if not run:
            self.stdout.write("Nothing was changed. Add --run read, or --run summarize.")

    def _shown(
        self, results: Iterable[tuple[int, Verdict]], total: int, doing: str
    ) -> Iterator[tuple[int, Verdict]]:
        """With a bar on a terminal, and a line for each hundredth in a log."""
        console = Console(stderr=True)
        for done, result in enumerate(
            track(results, doing, total, console=console, disable=not console.is_terminal), 1
        ):
            if not console.is_terminal and done % max(1, total // 100) == 0:
                console.print(f"{doing}: {done} of {total}")
            yield result

    def _report(self, found: dict[int, Verdict]) -> None:
        counts = Counter(found.values())
        self.stdout.write(f"{len(found):7} documents")
        for verdict in filter(counts.get, Verdict):
            ids = [str(pk) for pk, each in found.items() if each is verdict]
            named = f" (ids {', '.join(ids[:NAMED])}{' ...' * (len(ids) > NAMED)})" * (
                verdict in WORTH_NAMING
            )
            self.stdout.write(f"{counts[verdict]:7} {verdict.value}{named}")


def _chosen(query: str | None, tag: str | None) -> Any:
    roots = Document.objects.filter(root_document=None).order_by("-pk")
    if tag:
        if not Tag.objects.filter(name__iexact=tag).exists():
            raise CommandError(f"There is no tag called '{tag}'.")
        roots = roots.filter(tags__name__iexact=tag).distinct()
    if query:
        try:
            roots = roots.filter(pk__in=get_backend().search_ids(query, user=None))
        except ValueError as error:
            raise CommandError(f"Paperless cannot search for that: {error}") from error
    return roots


def _on_workers(root_ids: list[int], at_once: int, read: bool, again: bool) -> Iterator[tuple[int, Verdict]]:
    """Only `at_once` short turns are ever queued, so a new scan waits for one turn at the most."""
    waiting = deque(root_ids)
    turns: list[tuple[Any, list[int]]] = []
    started: dict[str, float] = {}
    while waiting or turns:
        while waiting and len(turns) < at_once:
            share = min(MOST_IN_A_TURN, -(-len(waiting) // (at_once - len(turns))))
            ids = [waiting.popleft() for _ in range(share)]
            turns.append((tasks.backfill.delay(ids, read, again), ids))
        time.sleep(0.25)
        for turn, ids in list(turns):
            if (
                turn.state == "STARTED"
                and time.monotonic() - started.setdefault(turn.id, time.monotonic())
                > settings.CELERY_TASK_TIME_LIMIT + 60
            ):
                raise CommandError("A worker was lost. Run the command again; it goes on where it stopped.")
            if turn.ready():
                turns.remove((turn, ids))
                results = _results(turn, ids)
                waiting.extendleft(pk for pk in reversed(ids) if pk not in results)
                yield from results.items()


def _results(turn: Any, ids: list[int]) -> dict[int, Verdict]:
    if turn.failed():
        raise CommandError(f"A worker failed on one of the documents {ids}: {turn.result!r}")
    return {pk: Verdict(value) for pk, value in turn.result.items()}
