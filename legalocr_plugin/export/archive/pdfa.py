"""Save as PDF/A where that can be claimed truthfully, and otherwise as a plain PDF."""

import logging
from collections.abc import Iterable
from contextlib import ExitStack
from typing import BinaryIO

import pikepdf
from pikepdf import Dictionary, Name
from PIL import ImageCms

from legalocr_plugin.export.archive.conformance import conform_file
from legalocr_plugin.export.archive.drawing import Drawing, Obstacle
from legalocr_plugin.export.archive.ghostscript import redraw
from legalocr_plugin.export.archive.strip import delete

log = logging.getLogger(__name__)
# The document information that XMP has standard entries for.
DESCRIPTIVE = "/Title", "/Author", "/Subject", "/Keywords", "/Creator", "/Producer", "/CreationDate"


def make_conform(pdf: pikepdf.Pdf, stack: ExitStack) -> bool:
    """Whether the file now meets PDF/A-2, but for its metadata."""
    try:
        conform_file(pdf)
        if not _mended(pdf, pdf.pages):
            plain = [sheet for sheet in pdf.pages if _drawing(pdf, [sheet])]
            mended = {sheet.obj.objgen for sheet in plain} if _mended(pdf, plain, subset=False) else set()
            redraw(pdf, [sheet for sheet in pdf.pages if sheet.obj.objgen not in mended], stack)
    except (Obstacle, pikepdf.PdfError, AttributeError, KeyError, TypeError, ValueError) as error:
        cause = error if isinstance(error, Obstacle) else f"a malformed object ({error})"
        log.info("The archive is a plain PDF and not PDF/A, because the file has %s.", cause)
        return False
    return True


def save(pdf: pikepdf.Pdf, out: BinaryIO, part: int | None) -> None:
    """`part` is the part of PDF/A to claim."""
    _describe(pdf, part)
    pdf.save(out, object_stream_mode=pikepdf.ObjectStreamMode.generate, force_version="1.7" if part else "")


def _mended(pdf: pikepdf.Pdf, sheets: Iterable[pikepdf.Page], subset: bool = True) -> bool:
    drawing = _drawing(pdf, sheets)
    return drawing is not None and drawing.embed_fonts(subset)


def _drawing(pdf: pikepdf.Pdf, sheets: Iterable[pikepdf.Page]) -> Drawing | None:
    """None if any of the pages draws what we cannot vouch for."""
    drawing = Drawing(pdf)
    try:
        for sheet in sheets:
            drawing.page(sheet)
    except Obstacle:
        return None
    return drawing


def _describe(pdf: pikepdf.Pdf, part: int | None) -> None:
    """Write the metadata afresh: a claim to PDF/A that came with the original may no longer hold."""
    described = {
        key: value
        for key, value in pdf.docinfo.items()
        if key in DESCRIPTIVE and isinstance(value, pikepdf.String)
    }
    delete(pdf.Root, "/Metadata")
    with pdf.open_metadata(set_pikepdf_as_editor=False) as xmp:
        xmp.load_from_docinfo(described)
        if part:
            xmp["pdfaid:part"], xmp["pdfaid:conformance"] = str(part), "B"
    if part:
        profile = pdf.make_stream(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(), N=3)
        intent = Dictionary(
            Type=Name.OutputIntent,
            S=Name.GTS_PDFA1,
            OutputConditionIdentifier="sRGB",
            DestOutputProfile=profile,
        )
        pdf.Root.OutputIntents = [intent]
