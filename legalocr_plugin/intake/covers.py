"""Find what a PDF page holds but hides: text under a box, or under a redaction mark not yet applied."""

import ctypes
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import cv2
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from legalocr_plugin.geometry import Box, to_shown
from legalocr_plugin.intake.pdf_page import IMAGE, PATH, TEXT, Drawn, PdfPage, is_invisible
from legalocr_plugin.intake.pdf_text import Token
from legalocr_plugin.pixels import Grey

PROBE_SCALE = 1.5  # pixels to the point: enough to tell whether a letter shows
THINNEST_COVER = 4  # points; anything thinner is a rule
FLAT = 24  # grey levels; a patch that varies less shows nothing
DARK = 100


def redaction_marks(page: pdfium.PdfPage) -> list[Box]:
    """In points of the page as it is shown."""
    boxes, rect = [], raw.FS_RECTF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_REDACT:
            # PDFium gives a mark's quadrilaterals only for highlights, so the whole rectangle goes.
            raw.FPDFAnnot_GetRect(annotation, rect)
            boxes.append(Box(rect.left, rect.bottom, rect.right, rect.top))
        raw.FPDFPage_CloseAnnot(annotation)
    return [box.moved(to_shown(page.get_bbox(), page.get_rotation())) for box in boxes]


class Covers:
    """Geometry names the suspects, and renderings with and without them decide."""

    def __init__(self, page: PdfPage, marks: list[Box]) -> None:
        self._page, self.marks = page, marks
        self._fills = [drawn for drawn in page.objects if _can_cover(drawn)]
        self._edges = np.array([drawn.box for drawn in self._fills]).reshape(-1, 4)
        self._orders = np.array([drawn.order for drawn in self._fills])

    def under_scan(self, text: Drawn) -> bool:
        """Some scanners paint the page over its OCR layer, where others make the layer invisible."""
        scans = (image for image in self._page.images if image.box.area > 0.5 * self._page.box.area)
        return any(
            scan.order > text.order and scan.box.contains(text.box.centre) for scan in scans
        ) and not self._shows(text.box, self._changed)

    def uncovered(self, token: Token, layer: bool) -> Iterator[Token]:
        """The parts of a word that nothing hides. An OCR layer is hidden wherever its ink is."""
        if not (self.marks or self._touching(token.drawn).any()):
            yield token
            return
        hidden = [self._hides(box, token.drawn, layer) for box in token.boxes]
        # A stop or a hyphen is too small to judge alone, and one letter under a blot is not a secret.
        if sum(h and c.isalnum() for h, c in zip(hidden, token.text, strict=True)) < min(
            2, max(1, sum(map(str.isalnum, token.text)))
        ):
            yield token
            return
        for is_hidden, run in groupby(
            zip(hidden, token.text, token.boxes, strict=True), lambda each: each[0]
        ):
            _, letters, boxes = zip(*run, strict=True)
            if not is_hidden:
                yield replace(token, text="".join(letters), boxes=list(boxes))

    def hide_ink(self) -> bool:
        """Whether something is painted over writing in a picture."""
        over = [
            fill
            for fill in self._fills
            if fill.box.area < 0.5 * self._page.box.area
            and any(
                image.order < fill.order and image.box.overlap(fill.box) > 0.5 * fill.box.area
                for image in self._page.images
            )
        ]
        if not over:
            return False
        text = [drawn for drawn in self._page.objects if drawn.kind == TEXT]
        covered, bare = (self._page.render(PROBE_SCALE, without) for without in (text, text + over))
        kernel = np.ones((5, 5), np.uint8)
        flat = cv2.morphologyEx(covered, cv2.MORPH_GRADIENT, kernel) < FLAT
        strokes = cv2.morphologyEx(bare, cv2.MORPH_BLACKHAT, kernel) > 3 * FLAT
        return bool((flat & strokes).sum() > 12)

    def _hides(self, box: Box, drawn: Drawn, layer: bool) -> bool:
        if any(mark.contains(box.centre) for mark in self.marks):
            return True
        patch = self._shown[_core(box)]
        if not patch.size:
            return False
        flat = int(patch.max()) - int(patch.min()) < FLAT
        if flat and patch.max() < DARK:
            return True
        later = (
            fill
            for fill, touches in zip(self._fills, self._touching(drawn), strict=True)
            if touches and fill.order > drawn.order
        )
        over = [fill for fill in later if fill.box.contains(box.centre)]
        if layer:
            return flat and any(fill.box.area < 0.5 * self._page.box.area for fill in over)
        return bool(over) and not self._shows(box, self._changed)

    def _touching(self, drawn: Drawn) -> Grey:
        left, top, right, bottom = self._edges.T
        return np.asarray(
            (left < drawn.box.right)
            & (right > drawn.box.left)
            & (top < drawn.box.bottom)
            & (bottom > drawn.box.top)
        )

    @staticmethod
    def _shows(box: Box, changed: Grey) -> bool:
        return bool(changed[_core(box)].any())

    @cached_property
    def _shown(self) -> Grey:
        return self._page.render(PROBE_SCALE)

    @cached_property
    def _changed(self) -> Grey:
        """Where the page looks different without the text that has something painted over it."""
        overpainted = (
            drawn
            for drawn in self._page.objects
            if drawn.kind == TEXT
            and not is_invisible(drawn)
            and (self._touching(drawn) & (self._orders > drawn.order)).any()
        )
        return cv2.absdiff(self._shown, self._page.render(PROBE_SCALE, overpainted)) > FLAT


def _core(box: Box) -> tuple[slice, slice]:
    """The pixels of a letter, less the edges that a tight cover leaves out."""
    x, y = 0.15 * box.width, 0.22 * box.height
    return Box(box.left + x, box.top + y, box.right - x, box.bottom - y).scaled(PROBE_SCALE).pixels


def _can_cover(drawn: Drawn) -> bool:
    if drawn.kind == TEXT or min(drawn.box.width, drawn.box.height) < THINNEST_COVER:
        return False
    if drawn.kind != PATH:
        return drawn.kind == IMAGE or drawn.kind == raw.FPDF_PAGEOBJ_SHADING
    filled, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(drawn.handle, filled, stroked)
    raw.FPDFPageObj_GetStrokeWidth(drawn.handle, width)
    return bool(filled.value) or width.value >= THINNEST_COVER  # a marker pen
