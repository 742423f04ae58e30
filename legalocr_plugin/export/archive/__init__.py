"""The searchable PDF: the original's pages, untouched, under an invisible layer of our words."""

import os
from contextlib import ExitStack
from typing import BinaryIO

import pikepdf

from legalocr_plugin.document import Document, Layer, main_direction
from legalocr_plugin.errors import RefusedFile
from legalocr_plugin.export.archive import pdfa, strip
from legalocr_plugin.export.archive.concealed import flatten_concealed
from legalocr_plugin.export.archive.pictures import pdf_of_image
from legalocr_plugin.export.archive.text_layer import TextLayer
from legalocr_plugin.intake import is_pdf


def write_archive(document: Document, out: BinaryIO, pdfa_part: int | None = 2, upright: bool = True) -> None:
    """`pdfa_part` is 2, 3, or None for a plain PDF. `upright` sets the rotation flag of sideways scans."""
    try:
        _write(document, out, pdfa_part, upright)
    except (pikepdf.PdfError, AttributeError, KeyError, TypeError, ValueError) as error:  # a malformed object
        raise RefusedFile(f"its PDF structure is damaged ({error}). Print it to a new PDF.") from error


def _write(document: Document, out: BinaryIO, pdfa_part: int | None, upright: bool) -> None:
    with ExitStack() as stack:
        # By descriptor, since pikepdf cannot take a name that is not UTF-8.
        original = stack.enter_context(os.fdopen(os.open(document.source, os.O_RDONLY), "rb"))
        pdf = pikepdf.open(original) if is_pdf(document.source) else pdf_of_image(document, stack)
        stack.enter_context(pdf)
        strip.signatures(pdf)
        flatten_concealed(pdf, document)
        pages = list(zip(pdf.pages, document.pages, strict=True))
        for sheet, page in pages:
            if page.layer in (Layer.REPLACED, Layer.BURIED) and not page.concealed:
                strip.old_layer(sheet, buried=page.layer is Layer.BURIED)
        conforms = pdfa_part and pdfa.make_conform(pdf, stack)
        layer = TextLayer(pdf)
        for sheet, page in pages:
            if page.layer is Layer.SCRAMBLED and not page.concealed:
                strip.meaning_of_text(sheet)
            if page.concealed or page.layer is not Layer.KEPT:
                layer.add(sheet, page)
            if upright and page.has_scanned_words and (turn := main_direction(page.lines)):
                sheet.Rotate = (int(sheet.obj.get("/Rotate", 0)) - turn) % 360
        layer.finish()
        pdfa.save(pdf, out, pdfa_part if conforms else None)
