"""Find what a PDF page holds but hides: text under a box, or under a redaction mark not yet applied."""

import ctypes
from collections.abc import Callable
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

    def __init__(self, page: PdfPage, marks: list[Box], picture: Callable[[], Grey]) -> None:
        """`picture` gives the page without its text."""
        self._page, self._marks, self._picture = page, marks, picture
        self._fills = [drawn for drawn in page.objects if _can_cover(drawn)]
        self._edges = np.array([drawn.box for drawn in self._fills]).reshape(-1, 4)

    def is_layer(self, text: Drawn) -> bool:
        """Scanners make their OCR layer invisible, or paint the page over it."""
        under = any(
            scan.order > text.order and scan.box.contains(text.box.centre) for scan in self._page.scans
        )
        return is_invisible(text) or (under and not self._changed[_core(text.box, PROBE_SCALE)].any())

    def uncovered(self, token: Token, layer: bool) -> list[Token]:
        """The parts of a word that nothing hides. A word of an OCR layer is hidden where its ink is."""
        fills = [
            fill
            for fill in self._touching(token.box)
            if fill.order > token.drawn.order or fill not in self._page.scans
        ]
        if not (self._marks or fills or layer):
            return [token]
        hides = self._hides_ink if layer else self._hides_letter
        hidden = [
            any(mark.contains(box.centre) for mark in self._marks) or hides(box, token.drawn, fills)
            for box in token.boxes
        ]
        # A stop is too small to judge alone, and one letter under a blot is not a secret.
        letters = [
            is_hidden for is_hidden, letter in zip(hidden, token.text, strict=True) if letter.isalnum()
        ]
        if sum(letters) < min(3 if layer else 2, max(1 + layer, len(letters))):
            return [token]
        runs = groupby(range(len(hidden)), hidden.__getitem__)
        shown = [list(run) for is_hidden, run in runs if not is_hidden and not layer]
        return [
            replace(token, text=token.text[run[0] : run[-1] + 1], boxes=token.boxes[run[0] : run[-1] + 1])
            for run in shown
        ]

    def hide_writing(self) -> bool:
        """Whether something is painted over writing in a picture."""
        over = [
            fill
            for image in self._page.images
            for fill in self._touching(image.box)
            if fill.order > image.order
            and fill not in self._page.scans
            and image.box.overlap(fill.box) > 0.5 * fill.box.area
        ]
        if not over:
            return False
        text = [drawn for drawn in self._page.objects if drawn.kind == TEXT]
        covered, bare = (self._page.render(PROBE_SCALE, without) for without in (text, text + over))
        kernel = np.ones((5, 5), np.uint8)
        flat = cv2.morphologyEx(covered, cv2.MORPH_GRADIENT, kernel) < FLAT
        strokes = cv2.morphologyEx(bare, cv2.MORPH_BLACKHAT, kernel) > 3 * FLAT
        hidden = (flat & strokes).astype(np.uint8)
        for rule in ((1, 25), (25, 1)):  # a form field often covers the line that was printed for it
            hidden -= cv2.morphologyEx(hidden, cv2.MORPH_OPEN, np.ones(rule, np.uint8))
        return bool(hidden.sum() > 12)

    def _hides_letter(self, box: Box, text: Drawn, fills: list[Drawn]) -> bool:
        core = _core(box, PROBE_SCALE)
        overpainted = any(fill.order > text.order and fill.box.contains(box.centre) for fill in fills)
        return _is_black(self._shown, box, PROBE_SCALE) or (overpainted and not self._changed[core].any())

    def _hides_ink(self, box: Box, text: Drawn, fills: list[Drawn]) -> bool:
        patch = self._picture()[_core(box, self._page.scale)]
        covers = (fill for fill in fills if fill not in self._page.scans and fill.box.contains(box.centre))
        return _is_black(self._picture(), box, self._page.scale) or (any(covers) and _is_flat(patch))

    def _touching(self, box: Box) -> list[Drawn]:
        left, top, right, bottom = self._edges.T
        touches = (left < box.right) & (right > box.left) & (top < box.bottom) & (bottom > box.top)
        return [self._fills[at] for at in np.flatnonzero(touches)]

    @cached_property
    def _shown(self) -> Grey:
        return self._page.render(PROBE_SCALE)

    @cached_property
    def _changed(self) -> Grey:
        """Where the page looks different without the text that has something painted over it."""
        texts = (drawn for drawn in self._page.objects if drawn.kind == TEXT)
        overpainted = (
            text for text in texts if any(fill.order > text.order for fill in self._touching(text.box))
        )
        return cv2.absdiff(self._shown, self._page.render(PROBE_SCALE, overpainted)) > FLAT


def _is_flat(patch: Grey) -> bool:
    return bool(patch.size) and int(patch.max()) - int(patch.min()) < FLAT


def _is_black(page: Grey, letter: Box, scale: float) -> bool:
    """Over more than the letter's own width: the stem of an l is black too."""
    reach = max(letter.width, letter.height)
    sides = letter._replace(right=letter.left + reach), letter._replace(left=letter.right - reach)
    return any(
        _is_flat(patch) and patch.max() < DARK for patch in (page[_core(side, scale)] for side in sides)
    )


def _core(box: Box, scale: float) -> tuple[slice, slice]:
    """The pixels of a letter, less the edges that a tight cover leaves out."""
    x, y = 0.15 * box.width, 0.22 * box.height
    return Box(box.left + x, box.top + y, box.right - x, box.bottom - y).scaled(scale).pixels


def _can_cover(drawn: Drawn) -> bool:
    if drawn.kind == TEXT or min(drawn.box.width, drawn.box.height) < THINNEST_COVER:
        return False
    if drawn.kind != PATH:
        return drawn.kind in (IMAGE, raw.FPDF_PAGEOBJ_SHADING)
    filled, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(drawn.handle, filled, stroked)
    raw.FPDFPageObj_GetStrokeWidth(drawn.handle, width)
    return bool(filled.value) or width.value >= THINNEST_COVER  # a marker pen
