"""A page that is one plain scan needs no rendering: its bitmap comes out several times faster."""

import ctypes
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import pypdfium2.raw as raw

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.geometry import Box, shift
from legalocr_plugin.intake.pdf_page import TEXT, Drawn, PdfPage, image_size
from legalocr_plugin.pixels import Grey

CHANNELS = {raw.FPDFBitmap_Gray: 1, raw.FPDFBitmap_BGR: 3, raw.FPDFBitmap_BGRx: 4, raw.FPDFBitmap_BGRA: 4}
MASKING_KEYS = {"/Mask", "/SMask", "/ImageMask", "/SMaskInData", "/OC"}


class Scans:
    """The bitmap knows nothing of masks or of what is painted over it, so either rules it out."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def picture(self, page: PdfPage) -> Grey:
        """The page without its text."""
        if (scan := self._plain_scan(page)) and (grey := _decoded(scan)) is not None:
            return _placed(grey, page, scan.window or page.box)
        picture = page.render(without=(each for each in page.objects if each.kind == TEXT))
        # PDFium draws nothing for a picture that it cannot decode, and does not say so.
        if picture.min() == 255 and any(_decoded(scan) is None for scan in page.scans):
            raise LegalOcrError("its picture is damaged. Scan it again.")
        return picture

    def _plain_scan(self, page: PdfPage) -> Drawn | None:
        drawn = [each for each in page.objects if each.kind != TEXT]
        alone = len(drawn) == 1 and drawn == page.images and drawn[0].window
        return drawn[0] if alone and image_size(drawn[0]) in self._unmasked_sizes else None

    @cached_property
    def _unmasked_sizes(self) -> set[tuple[int, int]]:
        """The sizes at which no image of the file has a mask. PDFium does not tell of masks; pikepdf does."""
        import pikepdf

        plain: set[tuple[int, int]] = set()
        masked: set[tuple[int, int]] = set()
        try:
            with pikepdf.open(self._path) as pdf:
                for each in pdf.objects if "/OCProperties" not in pdf.Root else ():
                    if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image":
                        has_mask = any(each.get(key, False) is not False for key in MASKING_KEYS)
                        (masked if has_mask else plain).add(
                            (int(each.get("/Width")), int(each.get("/Height")))
                        )
        except (pikepdf.PdfError, TypeError):
            return set()
        return plain - masked


def _decoded(image: Drawn) -> Grey | None:
    if not (bitmap := raw.FPDFImageObj_GetBitmap(image.handle)):
        return None
    try:
        height, width = raw.FPDFBitmap_GetHeight(bitmap), raw.FPDFBitmap_GetWidth(bitmap)
        channels = CHANNELS[raw.FPDFBitmap_GetFormat(bitmap)]
        start = ctypes.cast(raw.FPDFBitmap_GetBuffer(bitmap), ctypes.POINTER(ctypes.c_uint8))
        rows = np.ctypeslib.as_array(start, (height, raw.FPDFBitmap_GetStride(bitmap)))[:, : width * channels]
        return (
            rows.copy()
            if channels == 1
            else cv2.cvtColor(rows.reshape(height, width, -1), cv2.COLOR_BGR2GRAY)
        )
    finally:
        raw.FPDFBitmap_Destroy(bitmap)


def _placed(grey: Grey, page: PdfPage, window: Box) -> Grey:
    to_unit_square = shift(0, 1) @ np.diag([1 / grey.shape[1], -1 / grey.shape[0], 1])
    to_pixels = np.diag([page.scale, page.scale, 1]) @ page.images[0].matrix @ to_unit_square
    same_size = np.allclose(np.linalg.norm(to_pixels[:2, :2], axis=0), 1, atol=0.005)
    placed = cv2.warpAffine(
        grey,
        (shift(-0.5, -0.5) @ to_pixels @ shift(0.5, 0.5))[:2],
        page.size,
        flags=cv2.INTER_NEAREST if same_size else cv2.INTER_LINEAR,
        borderValue=255,
    )
    rows, columns = window.scaled(page.scale).pixels
    placed[: rows.start] = placed[rows.stop :] = placed[:, : columns.start] = placed[:, columns.stop :] = 255
    return placed
