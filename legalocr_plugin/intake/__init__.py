"""From a file to its pages."""

from pathlib import Path

from legalocr_plugin.errors import CannotOpen, RefusedFile
from legalocr_plugin.intake.images import ImageFile
from legalocr_plugin.intake.pdf import PdfFile
from legalocr_plugin.intake.sheet import Source
from legalocr_plugin.settings import MOST_PAGES, Settings


def open_source(path: Path, settings: Settings) -> Source:
    """By its content, whatever its name says."""
    source: Source = PdfFile(path, settings) if is_pdf(path) else ImageFile(path, settings)
    if (count := len(source)) > MOST_PAGES:
        source.close()
        raise RefusedFile(f"it has {count:,} pages, and the limit is {MOST_PAGES:,}. Split it.")
    return source


def is_pdf(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(1024)
    except OSError as error:
        raise CannotOpen(error) from error
    if not start:
        raise RefusedFile("it is empty. Scan or copy it again.")
    return b"%PDF-" in start
