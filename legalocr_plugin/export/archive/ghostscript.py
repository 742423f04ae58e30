"""Have Ghostscript redraw the pages that stand in the way of PDF/A.

It sees only their drawing, with a token in the place of each picture. Scans, links, bookmarks and form
fields never pass through it, so it cannot re-encode or lose them.
"""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from io import BytesIO
from typing import Any
from unicodedata import normalize

import pikepdf
import pypdfium2 as pdfium
from pikepdf import Name

from legalocr_plugin.export.archive.drawing import Obstacle
from legalocr_plugin.export.archive.strip import delete
from legalocr_plugin.intake.pdf import PDFIUM
from legalocr_plugin.intake.pdf_page import PdfPage, image_size

# Through pipes, so that a killed worker leaves no file of ours behind.
COMMAND = """
    gs -q -dSAFER -dBATCH -dNOPAUSE -sDEVICE=pdfwrite -dPDFA=2 -dPDFACompatibilityPolicy=1 -dPDFSTOPONERROR
    -sColorConversionStrategy=RGB -dAutoRotatePages=/None -dMaxInlineImageSize=0
    -dDetectDuplicateImages=false -dAutoFilterGrayImages=false -dGrayImageFilter=/FlateEncode
    -dAutoFilterColorImages=false -dColorImageFilter=/FlateEncode -sstdout=%stderr -o - -
""".split()
TOKEN_HEIGHT, TOKEN_WIDTH = 499, 8  # what a token's width has beyond this says which picture it is
SECONDS = 180


def redraw(pdf: pikepdf.Pdf, sheets: Sequence[pikepdf.Page], stack: ExitStack) -> None:
    """On an Obstacle the pages stay as they were. `stack` must stay open until `pdf` is saved."""
    pictures = _write_drawing(pdf, sheets, drawing := BytesIO())
    redrawn = stack.enter_context(pikepdf.open(BytesIO(_converted(drawing.getvalue()))))
    if redrawn.open_metadata().pdfa_status != "2B":
        raise Obstacle("drawing that Ghostscript cannot make conform")
    drawings = [_copied(page, redrawn, pdf) for page in redrawn.pages]
    listed = [
        (holder, name, holder[name])
        for _, resources in drawings
        for holder, name in _images(resources, set())
    ]
    for holder, name, image in listed:
        if image.Height == TOKEN_HEIGHT and 0 <= (at := int(image.Width) - TOKEN_WIDTH) < len(pictures):
            holder[name] = pictures[at]
    for sheet, (content, resources) in zip(sheets, drawings, strict=True):
        left, bottom = (min(sheet.mediabox[at], sheet.mediabox[at + 2]) for at in (0, 1))
        sheet.Contents = pdf.make_stream(f"1 0 0 1 {left} {bottom} cm\n".encode() + content)
        sheet.Resources = resources
        delete(sheet.obj, "/Group", "/StructParents")
    delete(pdf.Root, "/StructTreeRoot", "/MarkInfo")  # it pointed into the old drawing


def _converted(drawing: bytes) -> bytes:
    try:
        result = subprocess.run(
            COMMAND, input=drawing, check=True, capture_output=True, timeout=SECONDS
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise Obstacle("drawing that needs Ghostscript, which is missing or failed") from error
    if _inventory(result) != _inventory(drawing):
        raise Obstacle("text or pictures that Ghostscript would change")
    return result


def _write_drawing(pdf: pikepdf.Pdf, sheets: Sequence[pikepdf.Page], out: BytesIO) -> list[Any]:
    """Returns the pictures that the tokens stand for."""
    pictures: list[Any] = []
    swapped = []
    with pikepdf.new() as drawing:
        try:
            for sheet in sheets:
                for holder, name in list(_images(sheet.obj.get("/Resources", {}), set())):
                    if "/LegalOCRToken" not in holder[name]:
                        swapped.append((holder, name, holder[name]))
                        pictures.append(holder[name])
                        holder[name] = _token(pdf, holder[name], TOKEN_WIDTH + len(pictures) - 1)
            for sheet in sheets:
                drawing.pages.append(sheet)
                delete(drawing.pages[-1].obj, "/Annots", "/Rotate", "/CropBox", "/UserUnit")
            drawing.save(out)
        finally:
            for holder, name, picture in swapped:
                holder[name] = picture
    return pictures


def _token(pdf: pikepdf.Pdf, picture: Any, width: int) -> pikepdf.Object:
    """A stencil stands for a stencil, so that the colour that it is painted in is kept."""
    kind = {"ImageMask": True} if picture.get("/ImageMask") else {"ColorSpace": Name.DeviceGray}
    stripes = b"\x55" * (TOKEN_HEIGHT * -(-width // 8))
    return pdf.make_stream(
        stripes,
        Subtype=Name.Image,
        Width=width,
        Height=TOKEN_HEIGHT,
        BitsPerComponent=1,
        LegalOCRToken=True,
        **kind,
    )


def _images(resources: Any, seen: set[tuple[int, int]]) -> Iterator[tuple[Any, str]]:
    """Each dictionary that lists an image, with its name there."""
    holder = resources.get("/XObject", {})
    for name, target in list(holder.items()):
        if target.get("/Subtype") == Name.Image:
            yield holder, name
        elif target.objgen not in seen:
            seen.add(target.objgen)
            yield from _images(target.get("/Resources", {}), seen)


def _inventory(content: bytes) -> list[tuple[list[str], list[tuple[int, int]]]]:
    """Each page's letters, in no order, and its tokens. Ghostscript can lose a ligature's meaning."""
    with PDFIUM, closing(pdfium.PdfDocument(content)) as pdf:
        return [
            (
                sorted(filter(str.isalnum, normalize("NFKC", page.get_textpage().get_text_range()))),
                [size for size in map(image_size, PdfPage(page).images) if size[1] == TOKEN_HEIGHT],
            )
            for page in pdf
        ]


def _copied(page: pikepdf.Page, source: pikepdf.Pdf, target: pikepdf.Pdf) -> tuple[bytes, Any]:
    page.contents_coalesce()
    return page.Contents.read_bytes(), target.copy_foreign(source.make_indirect(page.Resources))
