"""Pictures as PDF pages. Their compressed bytes are kept wherever PDF can hold them."""

import zlib
from contextlib import ExitStack
from io import BytesIO
from typing import Any

import numpy as np
import pikepdf
from PIL import ExifTags, Image, ImageOps
from PIL.TiffImagePlugin import FILLORDER, PHOTOMETRIC_INTERPRETATION, STRIPBYTECOUNTS, STRIPOFFSETS

from legalocr_plugin.document import Document
from legalocr_plugin.intake.images import on_paper, open_image, page_frames, resolution

A4_LENGTH = 842  # points
SCREEN_DPI = 72, 96  # what cameras and editors write when they do not know
# Where each EXIF orientation puts the image's unit square, as a PDF matrix.
ORIENTATIONS = {
    1: (1, 0, 0, 1, 0, 0), 2: (-1, 0, 0, 1, 1, 0), 3: (-1, 0, 0, -1, 1, 1), 4: (1, 0, 0, -1, 0, 1),
    5: (0, -1, -1, 0, 1, 1), 6: (0, -1, 1, 0, 0, 1), 7: (0, 1, 1, 0, 0, 0), 8: (0, 1, -1, 0, 1, 0),
}  # fmt: skip


def pdf_of_image(document: Document, stack: ExitStack) -> pikepdf.Pdf:
    pdf = pikepdf.new()
    image = stack.enter_context(open_image(document.source))
    for frame, page in zip(page_frames(image), document.pages, strict=True):
        size = _paper_size(page.width, page.height, resolution(frame))
        sheet = pdf.add_blank_page(page_size=size)
        if image.format in ("JPEG", "MPO"):
            orientation = image.getexif().get(ExifTags.Base.Orientation)
            _show(sheet, _jpeg(pdf, document.source.read_bytes(), image), size, orientation)
        elif not page.failure:
            _show(sheet, _picture(pdf, frame), size)
        elif picture := _salvaged(pdf, frame):
            _show(sheet, picture, size)
    return pdf


def show_only(pdf: pikepdf.Pdf, sheet: pikepdf.Page, image: Image.Image, size: tuple[float, float]) -> None:
    sheet.MediaBox = pikepdf.Array([0, 0, *size])
    _show(sheet, _picture(pdf, image), size)


def _paper_size(width: int, height: int, dpi: tuple[float, float] | None) -> tuple[float, float]:
    """In points. A photo, or a scan that does not know its resolution, is as long as A4."""
    across, down = width * 72 / (dpi or (72, 72))[0], height * 72 / (dpi or (72, 72))[1]
    length = max(across, down)
    believable = (
        dpi and 72 <= length <= 14_400 and not (round(dpi[0]) in SCREEN_DPI and length > 1.5 * A4_LENGTH)
    )
    fit = 1 if believable else A4_LENGTH / length
    return max(3, round(across * fit, 2)), max(3, round(down * fit, 2))


def _show(
    sheet: pikepdf.Page, picture: pikepdf.Object, size: tuple[float, float], orientation: Any = 1
) -> None:
    matrix = np.tile(size, 3) * ORIENTATIONS.get(orientation, ORIENTATIONS[1])
    sheet.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Scan=picture))
    sheet.contents_add(f"q {' '.join(f'{value:.2f}' for value in matrix)} cm /Scan Do Q".encode())


def _salvaged(pdf: pikepdf.Pdf, frame: Image.Image) -> pikepdf.Object | None:
    """The picture of a page that was not read, unless the picture itself is what failed."""
    try:
        return _picture(pdf, frame)
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


def _picture(pdf: pikepdf.Pdf, frame: Image.Image) -> pikepdf.Object:
    strip = _only_strip(frame)
    if strip and frame.info["compression"] == "group4":
        return _fax(pdf, strip, frame.size, white_is_zero=frame.tag_v2.get(PHOTOMETRIC_INTERPRETATION) == 0)  # type: ignore[attr-defined]
    lossy = frame.format == "HEIF" or frame.info.get("compression") in ("jpeg", "tiff_jpeg")
    image = on_paper(ImageOps.exif_transpose(frame))
    file = BytesIO()
    if image.mode == "1":
        Image.fromarray(np.asarray(image)).save(file, "TIFF", compression="group4", strip_size=2**31 - 1)
        return _picture(pdf, Image.open(file))
    if lossy:
        image.save(file, "JPEG", quality=92)
        return _jpeg(pdf, file.getvalue(), image)
    # PNG's "up" predictor: each row is stored as its difference from the one above.
    rows = np.asarray(image).reshape(image.height, -1)
    predicted = np.insert(np.diff(rows, axis=0, prepend=np.zeros_like(rows[:1])), 0, 2, axis=1)
    parameters = pikepdf.Dictionary(Predictor=12, Colors=len(image.mode), Columns=image.width)
    return _stream(
        pdf,
        zlib.compress(predicted.tobytes(), 3),
        image.size,
        image.mode,
        "/FlateDecode",
        DecodeParms=parameters,
    )


def _only_strip(frame: Any) -> bytes:
    """The bytes of a TIFF page that is stored upright, in one piece, and in PDF's order of bits."""
    tags = getattr(frame, "tag_v2", {})
    if (
        len(tags.get(STRIPBYTECOUNTS, ())) != 1
        or tags.get(FILLORDER, 1) != 1
        or tags.get(ExifTags.Base.Orientation, 1) != 1
    ):
        return b""
    frame.fp.seek(tags[STRIPOFFSETS][0])
    return bytes(frame.fp.read(tags[STRIPBYTECOUNTS][0]))


def _fax(pdf: pikepdf.Pdf, data: bytes, size: tuple[int, int], white_is_zero: bool) -> pikepdf.Object:
    parameters = pikepdf.Dictionary(K=-1, Columns=size[0], Rows=size[1], BlackIs1=not white_is_zero)
    return _stream(pdf, data, size, "1", "/CCITTFaxDecode", DecodeParms=parameters)


def _jpeg(pdf: pikepdf.Pdf, data: bytes, image: Image.Image) -> pikepdf.Object:
    inverted = {"Decode": [1, 0] * 4} if image.mode == "CMYK" and "adobe" in image.info else {}
    return _stream(pdf, data, image.size, image.mode, "/DCTDecode", **inverted)


def _stream(
    pdf: pikepdf.Pdf, data: bytes, size: tuple[int, int], mode: str, codec: str, **more: Any
) -> pikepdf.Object:
    colours = {"1": "/DeviceGray", "L": "/DeviceGray", "RGB": "/DeviceRGB", "CMYK": "/DeviceCMYK"}[mode]
    return pdf.make_stream(
        data,
        Type=pikepdf.Name.XObject,
        Subtype=pikepdf.Name.Image,
        Width=size[0],
        Height=size[1],
        BitsPerComponent=1 if mode == "1" else 8,
        ColorSpace=pikepdf.Name(colours),
        Filter=pikepdf.Name(codec),
        **more,
    )
