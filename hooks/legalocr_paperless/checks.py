"""Django system checks, which Paperless runs as it starts."""

import os
from collections.abc import Iterator
from typing import Any

from django.core.checks import CheckMessage, Error, Warning

from legalocr_paperless.host import unsupported
from legalocr_plugin import form_mapping
from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.models import check_installed


def check_host(**_: Any) -> list[CheckMessage]:
    return [Error(unsupported(), id="legalocr.E001")] if unsupported() else []


def check_plugin(**_: Any) -> list[CheckMessage]:
    return list(_faults())


def _faults() -> Iterator[CheckMessage]:
    from paperless.parsers.registry import get_parser_registry

    from legalocr_paperless.config import FOLDER

    try:
        check_installed()
    except LegalOcrError as error:
        yield Error(f"LegalOCR cannot read: {error}", id="legalocr.E002")
    if "LegalOCR" not in [parser.name for parser in get_parser_registry().all_parsers()]:
        cause = "Paperless did not load LegalOCR's parser, so Tesseract would read in its place."
        yield Error(cause, hint="Its log says why. Reinstall LegalOCR.", id="legalocr.E003")
    try:
        form_mapping.parsed(os.environ.get("LEGALOCR_FORM_FIELDS", ""))
    except LegalOcrError as error:
        yield Error(str(error), id="legalocr.E004")
    if FOLDER.exists() and not (FOLDER.is_dir() and os.access(FOLDER, os.W_OK)):
        yield Warning(f"LegalOCR cannot write in {FOLDER}, so words will have no boxes.", id="legalocr.W001")
