"""A PDF page as PDFium sees it, in the pixels of its rendering."""

import ctypes
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from legalocr_plugin.geometry import Box, to_shown
from legalocr_plugin.pixels import Floats, Grey

TEXT, PATH, IMAGE, FORM = (
    raw.FPDF_PAGEOBJ_TEXT,
    raw.FPDF_PAGEOBJ_PATH,
    raw.FPDF_PAGEOBJ_IMAGE,
    raw.FPDF_PAGEOBJ_FORM,
)
INVISIBLE = raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP
USUAL_DPI, COARSEST_DPI = 300, 72
MOST_RENDERED_PIXELS = 36_000_000  # a letter page at 600 dpi


@dataclass(frozen=True, eq=False)
class Drawn:
    """One object of the page."""

    handle: Any
    kind: int
    order: int  # later objects are painted over earlier ones
    box: Box  # in points of the page as it is shown
    outer: Floats  # from the space that it is drawn in to those points
    window: Box | None  # the rectangle that an opaque image is clipped to; None for all else

    @property
    def matrix(self) -> Floats:
        return self.outer @ _matrix(self.handle)


class PdfPage:
    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        self.box = Box(0, 0, *page.get_size())
        self.to_shown = to_shown(page.get_bbox(), page.get_rotation())
        handles = _handles(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
        self.objects = list(_walk(handles, self.to_shown, self.box, count()))
        self.images = [drawn for drawn in self.objects if drawn.kind == IMAGE and drawn.box.overlap(self.box)]
        self.scans = [image for image in self.images if image.box.area > 0.5 * self.box.area]
        self.scale = self._scale()
        self.size = max(1, round(self.box.width * self.scale)), max(1, round(self.box.height * self.scale))

    def render(self, scale: float | None = None, without: Iterable[Drawn] = ()) -> Grey:
        width, height = (
            max(1, round(side * (scale or self.scale))) for side in (self.box.width, self.box.height)
        )
        grey = np.full((height, width), 255, np.uint8)
        bitmap = raw.FPDFBitmap_CreateEx(width, height, raw.FPDFBitmap_Gray, grey.ctypes.data, width)
        with _switched_off(list(without)):
            raw.FPDF_RenderPageBitmap(bitmap, self.page, 0, 0, width, height, 0, raw.FPDF_ANNOT)
        raw.FPDFBitmap_Destroy(bitmap)
        return grey

    def _scale(self) -> float:
        """Pixels to the point: those of the scan, where the page is one."""
        scale = USUAL_DPI / 72
        if self.scans:
            own = max((math.prod(image_size(image)) / image.box.area) ** 0.5 for image in self.scans)
            # A coarse picture behind the page may have finer ones on top of it.
            alone = sum(drawn.kind != TEXT for drawn in self.objects) == 1
            scale = max(own, COARSEST_DPI / 72 if alone else scale)
        return float(min(scale, (MOST_RENDERED_PIXELS / self.box.area) ** 0.5))


def image_size(image: Drawn) -> tuple[int, int]:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    raw.FPDFImageObj_GetImagePixelSize(image.handle, width, height)
    return width.value, height.value


def is_invisible(text: Drawn) -> bool:
    return raw.FPDFTextObj_GetTextRenderMode(text.handle) in INVISIBLE


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def _matrix(handle: Any) -> Floats:
    m = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, m)
    return np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]])


def _handles(parent: Any, size: Any, get: Any) -> list[Any]:
    return [get(parent, index) for index in range(size(parent))]


def _walk(handles: list[Any], outer: Floats, window: Box | None, order: Iterator[int]) -> Iterator[Drawn]:
    edges = [ctypes.c_float() for _ in range(4)]
    for handle in handles:
        kind = raw.FPDFPageObj_GetType(handle)
        own = _window(handle, outer, window) if window and kind in (FORM, IMAGE) else None
        if kind == FORM:
            inside = _handles(handle, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
            yield from _walk(inside, outer @ _matrix(handle), own, order)
        elif raw.FPDFPageObj_GetBounds(handle, *edges):
            yield Drawn(
                handle, kind, next(order), Box(*(edge.value for edge in edges)).moved(outer), outer, own
            )


def _window(handle: Any, outer: Floats, window: Box) -> Box | None:
    clip = raw.FPDFPageObj_GetClipPath(handle)
    for index in range(raw.FPDFClipPath_CountPaths(clip)):
        corners = _corners(clip, index)
        xs, ys = {x for x, _ in corners}, {y for _, y in corners}
        if (len(corners), len(xs), len(ys)) != (4, 2, 2) or (outer[0, 0] and outer[0, 1]):
            return None
        window = window.within(Box(min(xs), min(ys), max(xs), max(ys)).moved(outer))
    return None if raw.FPDFPageObj_HasTransparency(handle) else window


def _corners(clip: Any, index: int) -> set[tuple[float, float]]:
    corners, x, y = set(), ctypes.c_float(), ctypes.c_float()
    for at in range(raw.FPDFClipPath_CountPathSegments(clip, index)):
        raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, index, at), x, y)
        corners.add((x.value, y.value))
    return corners


@contextmanager
def _switched_off(objects: list[Drawn]) -> Iterator[None]:
    for drawn in objects:
        raw.FPDFPageObj_SetIsActive(drawn.handle, False)
    try:
        yield
    finally:
        for drawn in objects:
            raw.FPDFPageObj_SetIsActive(drawn.handle, True)
