"""PDF files. Each page is judged on its own: its digital text is kept, and its pictures are read."""

import math
import os
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from PIL import Image

from legalocr_plugin.errors import PasswordNeeded, RefusedFile
from legalocr_plugin.geometry import Box
from legalocr_plugin.intake.covers import Covers, redaction_marks
from legalocr_plugin.intake.pdf_page import PATH, TEXT, Drawn, PdfPage, image_size, is_invisible
from legalocr_plugin.intake.pdf_text import Token, lines_of, tokens_of
from legalocr_plugin.intake.scans import Scans
from legalocr_plugin.intake.sheet import PageTooLarge, Sheet
from legalocr_plugin.lexicon import is_word
from legalocr_plugin.pixels import Grey
from legalocr_plugin.settings import Mode, Settings

PDFIUM = threading.RLock()  # it is not thread-safe, even across files
BYTES_KEPT = 8_000_000  # of the file, before it is opened afresh
SMALLEST_PICTURE = 600  # square points of image on a page; less holds no words
FEWEST_CURVES = 60  # path segments in letter-sized shapes: text that was turned into outlines


class PdfFile:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._path, self._settings, self._scans = path, settings, Scans(path)
        with PDFIUM:
            self._pdf, self._uses = _opened(path), count(1)
            self._count = len(self._pdf)
        self._pages_kept = max(10, BYTES_KEPT * self._count // path.stat().st_size)

    def __len__(self) -> int:
        return self._count

    def sheet(self, index: int, pictures: bool) -> Sheet:
        with self._page(index) as (page, marks):
            pixels = max((math.prod(image_size(image)) for image in page.images), default=0)
            if pixels > self._settings.most_pixels:
                raise PageTooLarge(pixels, self._settings.most_pixels)
            picture = cache(lambda: self._scans.picture(page))
            covers = Covers(page, marks, picture)
            digital, hidden, concealed = _sorted_text(page, covers)
            suspect = bool(digital) and (
                self._settings.mode is Mode.FORCE or _looks_scrambled(digital, self._settings.language)
            )
            image = None
            if pictures and (suspect or self._settings.mode is Mode.FORCE or _has_pictures(page)):
                image = _blacked_out(page.render() if suspect else picture(), marks, page.scale)
            return Sheet(
                *page.size,
                image,
                lines_of(digital, page.scale, digital=True),
                lines_of(hidden, page.scale, digital=False),
                not all(is_invisible(token.drawn) for token in hidden),
                suspect,
                concealed or bool(marks) or covers.hide_writing(),
            )

    def flattened(self, index: int) -> tuple[Image.Image, tuple[float, float]]:
        """A picture of the page with its redaction marks applied, and its size in points."""
        with (
            self._page(index) as (page, marks),
            closing(page.page.render(page.scale, rev_byteorder=True)) as bitmap,
        ):
            picture = Image.fromarray(_blacked_out(bitmap.to_numpy()[..., :3].copy(), marks, page.scale))
            if picture.getchannel("R") == picture.getchannel("B"):
                picture = picture.convert("L")
            return picture, (page.box.width, page.box.height)

    def all_text(self, index: int) -> str:
        """The page's digital text, covered or not."""
        with self._page(index) as (page, _):
            return " ".join(token.text for token in tokens_of(page))

    def text_of_scan(self, index: int) -> str | None:
        """Whatever text lies over or under the page, if it is a scan."""
        with PDFIUM, closing(self._load(index)) as page:
            return page.get_textpage().get_text_range() if PdfPage(page).scans else None

    def close(self) -> None:
        with PDFIUM:
            self._pdf.close()

    def _load(self, index: int) -> pdfium.PdfPage:
        """PDFium keeps the picture of every page that it has loaded until the file is closed."""
        if next(self._uses) % self._pages_kept == 0:
            with suppress(RefusedFile):  # it was moved meanwhile, and the old handle still serves
                self._pdf, old = _opened(self._path), self._pdf
                old.close()
        return self._pdf[index]

    @contextmanager
    def _page(self, index: int) -> Iterator[tuple[PdfPage, list[Box]]]:
        """With its form values and annotations made part of it, in memory only."""
        with PDFIUM:
            page, marks = self._load(index), []
            if raw.FPDFPage_GetAnnotCount(page):
                with closing(page):
                    marks = redaction_marks(page)
                    page.render(scale=0.01).close()  # makes the appearances that a file left out
                    page.set_mediabox(*page.get_bbox())  # flattening takes an inherited size for Letter
                    page.set_cropbox(*page.get_bbox())
                    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
                page = self._pdf[index]
            with closing(page):
                yield PdfPage(page), marks


def _opened(path: Path) -> pdfium.PdfDocument:
    # Not by pypdfium2's own loader, which blames a file without pages on the last file's error.
    handle = raw.FPDF_LoadDocument(os.fsencode(path), None)
    if not handle and raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
        raise PasswordNeeded("it needs a password. Save a copy without one.")
    if not handle or raw.FPDF_GetPageCount(handle) < 1:
        raw.FPDF_CloseDocument(handle)
        raise RefusedFile("it is a damaged or incomplete PDF. Scan or copy it again.")
    pdf = pdfium.PdfDocument(handle)
    if pdf.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        pdf.init_forms()
    return pdf


def _sorted_text(page: PdfPage, covers: Covers) -> tuple[list[Token], list[Token], bool]:
    """The words that show, those of an OCR layer, and whether any were left out as covered."""
    digital: list[Token] = []
    hidden: list[Token] = []
    concealed = False
    layers = {drawn for drawn in page.objects if drawn.kind == TEXT and covers.is_layer(drawn)}
    for token in tokens_of(page):
        parts = covers.uncovered(token, token.drawn in layers)
        concealed |= parts != [token]
        (hidden if token.drawn in layers else digital).extend(parts)
    return digital, hidden, concealed


def _looks_scrambled(tokens: list[Token], language: str) -> bool:
    """Or is in another language: reading the page as a picture tells which."""
    words = [
        token.text
        for token in tokens
        if len(token.text) > 2 and not re.fullmatch(r"[\d.,:;/()$%_-]+", token.text)
    ]
    if "eng" not in language.split("+"):  # no word list: go by letters that stand for nothing
        return sum(not word.isprintable() or "\ufffd" in word for word in words) > 0.3 * len(words)
    known = sum(is_word(word.strip(".,;:()[]\"'“”‘’")) for word in words[:200])
    return len(words) >= 5 and known < 0.3 * len(words[:200])


def _has_pictures(page: PdfPage) -> bool:
    return (
        sum(image.box.area for image in page.images) > SMALLEST_PICTURE
        or sum(map(_curves, page.objects)) > FEWEST_CURVES
    )


def _curves(drawn: Drawn) -> int:
    segments = raw.FPDFPath_CountSegments(drawn.handle) if drawn.kind == PATH else 0
    return segments if segments > 10 else 0


def _blacked_out(grey: Grey, marks: list[Box], scale: float) -> Grey:
    for mark in marks:
        grey[mark.scaled(scale).pixels] = 0
    return grey
