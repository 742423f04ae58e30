"""Mend a file's small departures from PDF/A-2, and name the first that cannot be mended.

This is no validator. It passes only what it knows to conform: scans, paths, annotations and text in
the standard fonts. Anything else counts as an obstacle, whether or not it would conform.
"""

import re
from typing import Any

import pikepdf
from pikepdf import Name

from legalocr_plugin.export.archive.drawing import Drawing, check_colours, require
from legalocr_plugin.export.archive.strip import annotations, delete

CODECS = {
    "/FlateDecode",
    "/DCTDecode",
    "/JPXDecode",
    "/CCITTFaxDecode",
    "/JBIG2Decode",
    "/RunLengthDecode",
    "/ASCII85Decode",
    "/ASCIIHexDecode",
}
ANNOTATIONS = """
    /Link /Popup /Widget /Stamp /Text /FreeText /Line /Square /Circle /Polygon /PolyLine /Highlight
    /Underline /Squiggly /StrikeOut /Caret /Ink
""".split()
# A header box for one or three channels of 8 bits, then one colour box that names sRGB or grey.
PLAIN_JPEG_2000 = re.compile(
    rb"ihdr.{8}\x00[\x01\x03]\x07.{7}colr\x01..\x00{3}[\x10\x11](?!....colr)", re.DOTALL
)
PRINTED, UNSEEN = 4, 1 | 2 | 32 | 256  # an annotation's flags


def conform_file(pdf: pikepdf.Pdf) -> None:
    """Everything but the drawing of the pages."""
    require(
        not {"/OCProperties", "/AA", "/Requirements", "/NeedsRendering", "/AF"} & set(pdf.Root.keys()),
        "layers or actions",
    )
    require(set(pdf.Root.get("/Names", {}).keys()) <= {"/Dests"}, "attachments or scripts")
    form = pdf.Root.get("/AcroForm", {})
    require("/XFA" not in form, "an XFA form")
    if form.get("/NeedAppearances"):
        pdf.generate_appearance_streams()
    for each in pdf.objects:
        if isinstance(each, pikepdf.Dictionary | pikepdf.Stream):
            _conform_object(each)
    appearances = Drawing(pdf)
    for sheet in pdf.pages:
        left, bottom, right, top = map(float, sheet.mediabox)
        require(
            all(3 <= abs(side) <= 14_400 for side in (right - left, top - bottom)), "a page of extreme size"
        )
        for annotation in annotations(sheet):
            for appearance in _conform_annotation(pdf, annotation):
                appearances.form(appearance, form.get("/DR", {}))
    require(appearances.embed_fonts(subset=False), "annotations in fonts of their own")


def _conform_object(each: Any) -> None:
    delete(each, "/Metadata")  # any packet would have to use PDF/A's own schemas
    require(not len(each.get("/AA", {}).keys()) and "/PresSteps" not in each, "actions")
    delete(each, "/AA")
    for key in ("/A", "/OpenAction"):
        if isinstance(action := each.get(key), pikepdf.Dictionary) and "/S" in action:
            allowed = action.S in (Name.GoTo, Name.GoToR, Name.URI) and each.get("/Subtype") != Name.Widget
            require(allowed and "/Next" not in action, "actions")
    if isinstance(each, pikepdf.Stream):
        codecs = each.get("/Filter", [])
        names = {str(codecs)} if isinstance(codecs, Name) else set(map(str, codecs))
        require(names <= CODECS and "/F" not in each, "LZW data")
        if each.get("/Subtype") == Name.Image:
            _conform_image(each, "/JPXDecode" in names)


def _conform_image(image: Any, jpeg_2000: bool) -> None:
    delete(image, "/Interpolate", "/Alternates", "/OPI", "/Intent")
    require(image.get("/BitsPerComponent", 1) in (1, 2, 4, 8, 16), "an unusual image")
    if "/ColorSpace" in image:
        check_colours(image.ColorSpace, {})
    if jpeg_2000:
        require(PLAIN_JPEG_2000.search(image.read_raw_bytes()[:200]), "an unusual JPEG 2000 image")


def _conform_annotation(pdf: pikepdf.Pdf, annotation: Any) -> list[Any]:
    """Returns the drawings of its appearance."""
    kind, flags = annotation.get("/Subtype"), int(annotation.get("/F", 0))
    require(kind in ANNOTATIONS and not flags & UNSEEN, "hidden or unusual annotations")
    annotation.F = flags | PRINTED
    if "/AP" not in annotation:
        left, bottom, right, top = annotation.Rect
        blank = kind in (Name.Widget, Name.Stamp) and not annotation.get(
            "/V", annotation.get("/Parent", {}).get("/V")
        )
        if kind in (Name.Link, Name.Popup) or (left == right and bottom == top):
            return []
        require(blank, "annotations without an appearance")
        annotation.AP = pikepdf.Dictionary(N=pdf.make_stream(b"", Subtype=Name.Form, BBox=[0, 0, 1, 1]))
    delete(annotation.AP, "/D", "/R")  # how it looks under the mouse
    normal, button = (
        annotation.AP.N,
        Name.Btn in (annotation.get("/FT"), annotation.get("/Parent", {}).get("/FT")),
    )
    require(isinstance(normal, pikepdf.Stream) != button, "an unusual appearance")
    return [state for _, state in normal.items()] if button else [normal]
