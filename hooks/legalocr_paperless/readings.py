"""The cache of boxes and confidences, under Paperless's data folder. It may be deleted at any time."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from documents.models import Document
from paperless.config import OcrConfig

import legalocr_plugin
from legalocr_paperless.config import FOLDER, reading_settings
from legalocr_plugin.document import Page
from legalocr_plugin.models import reader_folder
from legalocr_plugin.note import fingerprint
from legalocr_plugin.stored import StoredReading, store

log = logging.getLogger("paperless.legalocr")
READINGS = FOLDER / "readings"
UNCOMMITTED_SECONDS = 3600  # a newer file may belong to a consume that no other process can see yet


def load(version: Any) -> StoredReading | None:
    return StoredReading.open(_path(version.pk, version.checksum))


def keep(version: Any, pages: Sequence[Page]) -> None:
    with _dispensable():
        store(
            _path(version.pk, version.checksum),
            pages,
            reader(),
            fingerprint(" ".join(page.text for page in pages)),
        )


def amend(version: Any, stored: StoredReading, changed: Mapping[int, Page]) -> None:
    with _dispensable():
        stored.save(_path(version.pk, version.checksum), changed)


def rebuild(version: Any) -> StoredReading | None:
    """Read the file again for its boxes alone."""
    keep(version, legalocr_plugin.read(version.source_path, reading_settings(OcrConfig())).pages)
    if not Document.global_objects.filter(pk=version.pk).exists():  # deleted for good meanwhile
        forget(version)
    return load(version)


def forget(version: Any) -> None:
    with _dispensable():
        _path(version.pk, version.checksum).unlink(missing_ok=True)


def sweep() -> None:
    """Drop what belongs to no document: it was deleted while the plugin was off, or a worker was killed."""
    wanted = {_path(*row) for row in Document.global_objects.values_list("pk", "checksum")}
    for path in set(READINGS.glob("*")) - wanted:
        with _dispensable():
            if time.time() - path.stat().st_mtime > UNCOMMITTED_SECONDS:
                path.unlink()


def reader() -> str:
    """Tells whether reading a file again could give another text."""
    settings = reading_settings(OcrConfig())
    engine = f"{settings.engine}+{settings.typewriter.name}" if settings.typewriter else settings.engine
    return f"{legalocr_plugin.__version__} {engine} {settings.language} {reader_folder('eng').name}"


def _path(pk: int, checksum: str) -> Path:
    return READINGS / f"{pk}-{checksum[:16]}.zip"


@contextmanager
def _dispensable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        log.warning("The cache in %s cannot be written, so words will have no boxes: %s", READINGS, error)
