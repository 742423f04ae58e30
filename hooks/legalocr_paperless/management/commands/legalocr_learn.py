"""`manage.py legalocr_learn`."""

import os
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from documents.models import Document
from documents.versioning import get_latest_version_for_root

from legalocr_paperless import notes, readings
from legalocr_paperless.scratch import scratch_folder
from legalocr_plugin.errors import LegalOcrError, RefusedFile
from legalocr_plugin.models import COURT_MODELS
from legalocr_plugin.note import Flag, fingerprint
from legalocr_plugin.training.commands import TUNING_STEPS
from legalocr_plugin.training.learning import learn
from legalocr_plugin.training.pairs import Pair, pairs_of
from legalocr_plugin.training.promotion import roll_back

LOWEST_PRIORITY = 19
NEEDS_THE_EXTRA = (
    "Learning needs LegalOCR's train extra. With Docker, add LEGALOCR_EXTRA=train to .env and build again. "
    "Without, run install.sh again with train as its third argument."
)


class Command(BaseCommand):
    help = "Tune the reader to what people have corrected, and make it the default if it is better."

    def add_arguments(self, parser: CommandParser) -> None:
        instead = parser.add_mutually_exclusive_group()
        instead.add_argument("--count", action="store_true", help="Only count the lines to learn from.")
        instead.add_argument("--roll-back", action="store_true", help="Go back to the model before.")
        instead.add_argument("--steps", type=int, default=TUNING_STEPS)

    def handle(self, count: bool, steps: int, **options: Any) -> None:
        home = Path(os.environ[COURT_MODELS], "eng")
        os.nice(LOWEST_PRIORITY)
        try:
            if steps < 1:
                raise CommandError("--steps must be 1 or more.")
            if options["roll_back"]:
                self.stdout.write(roll_back(home))
            elif count:
                lines = Counter(pair.document for pair in self._pairs())
                self.stdout.write(f"{lines.total()} lines from {len(lines)} documents")
            elif not find_spec("tensorflow"):
                raise CommandError(NEEDS_THE_EXTRA)
            else:
                with scratch_folder(settings.SCRATCH_DIR) as scratch:
                    learn(self._pairs(), home, scratch, steps, self.stdout.write)
        except LegalOcrError as error:
            raise CommandError(error) from error

    def _pairs(self) -> Iterator[Pair]:
        """The latest changes first. The trash is left out."""
        for root in Document.objects.filter(root_document=None).order_by("-modified").iterator():
            version, state = get_latest_version_for_root(root), notes.state_of(root)
            if not state or Flag.INHERITED in state.flags or state.read == fingerprint(version.content):
                continue
            try:
                stored = readings.load(version) or readings.rebuild(version)
                # Beside any other reading, an earlier model's errors would look like corrections.
                if stored and stored.read == state.read:
                    yield from pairs_of(version.checksum, version.source_path, version.content, stored)
            except RefusedFile as error:
                self.stderr.write(f"{version} is left out: {error}")
