"""The parser that takes Tesseract's place. Paperless finds it through an entry point."""

import logging
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from django.apps import apps
from django.conf import settings
from documents.parsers import ParseError, get_default_thumbnail
from paperless.config import OcrConfig
from paperless.parsers.utils import extract_pdf_metadata

import legalocr_plugin
from legalocr_paperless import handover
from legalocr_paperless.config import MIME_TYPES, reading_settings
from legalocr_paperless.host import unsupported
from legalocr_paperless.scratch import scratch_folder
from legalocr_plugin.document import Document
from legalocr_plugin.errors import LegalOcrError, PasswordNeeded
from legalocr_plugin.review import warnings

log = logging.getLogger("paperless.legalocr")

SCORE = 15  # above Tesseract's 10, below the 20 of a remote service that an admin chose
PDFA_PARTS = {"pdf": None, "pdfa": 2, "pdfa-1": 2, "pdfa-2": 2, "pdfa-3": 3}
THUMBNAIL_WIDTH = 500
APP = "legalocr_paperless"

if not apps.is_installed(APP):  # it can then register no check, but Paperless's own checks import this
    log.warning("%s is not in PAPERLESS_APPS, so documents get no note, fields or menu entries.", APP)


class LegalOcrParser:
    name = "LegalOCR"
    version = legalocr_plugin.__version__
    author = "The LegalOCR authors"
    url = "see its README"
    can_produce_archive = True
    requires_pdf_rendition = False

    @classmethod
    def supported_mime_types(cls) -> dict[str, str]:
        return MIME_TYPES

    @classmethod
    def score(cls, mime_type: str, filename: str, path: Path | None = None) -> int | None:
        return SCORE if mime_type in MIME_TYPES and not unsupported() else None

    def __init__(self, logging_group: object = None) -> None:
        self._stack = ExitStack()
        self._folder = self._stack.enter_context(scratch_folder(settings.SCRATCH_DIR))
        self.document: Document | None = None
        self._archive: Path | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def configure(self, context: object) -> None:
        pass

    def parse(self, document_path: Path, mime_type: str, *, produce_archive: bool = True) -> None:
        config = OcrConfig()
        try:
            self.document = document = legalocr_plugin.read(document_path, reading_settings(config))
        except PasswordNeeded as error:
            # It must be stored all the same: a workflow may remove the password afterwards.
            self._leave(document_path, handover.Parsed((f"The file was not read, because {error}",)))
            return
        except LegalOcrError as error:
            raise ParseError(f"LegalOCR cannot read this file: {error}") from error
        troubles = warnings(document)
        # Paperless takes a scan with a filing header for a digital file, and asks for no archive.
        scanned = any(page.concealed or page.has_scanned_words for page in document.pages)
        if produce_archive or (scanned and config.archive_file_generation != "never"):
            troubles += self._write_archive(document, config)
        for trouble in troubles:
            log.warning("%s: %s", document_path.name, trouble)
        self._leave(document_path, handover.Parsed(troubles, document.pages))

    def get_text(self) -> str:
        return self.document.text if self.document and any(self.document.words) else ""

    def get_date(self) -> None:
        return None

    def get_archive_path(self) -> Path | None:
        return self._archive

    def get_page_count(self, document_path: Path, mime_type: str) -> int | None:
        return len(self.document.pages) if self.document else None

    def get_thumbnail(self, document_path: Path, mime_type: str) -> Path:
        from legalocr_plugin.export.thumbnail import thumbnail

        path = self._folder / "thumbnail.webp"
        try:
            thumbnail(self._archive or document_path, THUMBNAIL_WIDTH).save(path, method=2)
        except Exception as error:  # a thumbnail is not worth a document
            log.warning("%s has no thumbnail: %s", document_path.name, error)
            shutil.copy(get_default_thumbnail(), path)
        return path

    def extract_metadata(self, document_path: Path, mime_type: str) -> Any:
        return extract_pdf_metadata(document_path, log=log) if mime_type == "application/pdf" else []

    def _leave(self, file: Path, parsed: handover.Parsed) -> None:
        """For the signal of a consume; or, if the file is a stored one, for when its text is stored too."""
        if not file.is_relative_to(settings.ORIGINALS_DIR):
            handover.leave(parsed)
        elif apps.is_installed(APP):
            from legalocr_paperless.signals import read_again

            self._stack.callback(read_again, file, self.get_text(), parsed)

    def _write_archive(self, document: Document, config: OcrConfig) -> tuple[str, ...]:
        """With a warning if it fails: the text is stored either way."""
        from legalocr_plugin.export.archive import write_archive

        path = self._folder / "archive.pdf"
        try:
            with path.open("wb") as out:
                write_archive(document, out, PDFA_PARTS[config.output_type], config.rotate)
        except Exception as error:
            log.exception("The archive of %s failed", document.source.name)
            return (f"There is no searchable PDF, because {error}",)
        self._archive = path
        return ()
