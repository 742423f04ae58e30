"""Mend a file's small departures from PDF/A-2, and name the first that cannot be mended.

This is no validator. It passes only what it knows to conform: scans, paths, annotations and text in
the standard fonts. Anything else counts as an obstacle, whether or not it would conform.
"""

import re
from typing import Any

import pikepdf
from pikepdf import Name

from legalocr_plugin.export.archive.fonts import embed_stand_ins, stand_in_for
from legalocr_plugin.export.archive.strip import SHOWS_TEXT, annotations, delete

OPERATORS = frozenset(
    "q Q cm w J j M d i gs m l c v y h re S s f F f* B B* b b* n W W* g G rg RG cs CS sc SC scn SCN Do ri "
    "BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* Tj TJ ' \" BMC BDC EMC MP DP".split()
)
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
STATE_KEYS = {
    "/Type",
    "/CA",
    "/ca",
    "/BM",
    "/LW",
    "/LC",
    "/LJ",
    "/ML",
    "/D",
    "/SA",
    "/SM",
    "/OP",
    "/op",
    "/OPM",
    "/AIS",
    "/FL",
}
ANNOTATIONS = (
    "/Link /Popup /Widget /Stamp /Text /FreeText /Line /Square /Circle /Polygon /PolyLine /Highlight "
    "/Underline /Squiggly /StrikeOut /Caret /Ink".split()
)
# A header box for one or three channels of 8 bits, then one colour box that names sRGB or grey.
PLAIN_JPEG_2000 = re.compile(
    rb"ihdr.{8}\x00[\x01\x03]\x07.{7}colr\x01..\x00{3}[\x10\x11](?!....colr)", re.DOTALL
)
INTENTS = "/RelativeColorimetric", "/AbsoluteColorimetric", "/Perceptual", "/Saturation"
PRINTED, UNSEEN = 4, 1 | 2 | 32 | 256  # an annotation's flags


class Obstacle(Exception):
    pass


def conform_file(pdf: pikepdf.Pdf) -> None:
    """Everything but the drawing of the pages."""
    _require(
        not {"/OCProperties", "/AA", "/Requirements", "/NeedsRendering", "/AF"} & set(pdf.Root.keys()),
        "layers or actions",
    )
    _require(set(pdf.Root.get("/Names", {}).keys()) <= {"/Dests"}, "attachments or scripts")
    form = pdf.Root.get("/AcroForm", {})
    _require("/XFA" not in form, "an XFA form")
    if form.get("/NeedAppearances"):
        pdf.generate_appearance_streams()
    for each in pdf.objects:
        if isinstance(each, pikepdf.Dictionary | pikepdf.Stream):
            _conform_object(each)
    appearances = Drawing(pdf)
    for sheet in pdf.pages:
        left, bottom, right, top = map(float, sheet.mediabox)
        _require(
            all(3 <= abs(side) <= 14_400 for side in (right - left, top - bottom)), "a page of extreme size"
        )
        for annotation in annotations(sheet):
            for appearance in _conform_annotation(pdf, annotation):
                appearances.form(appearance, form.get("/DR", {}))
    _require(appearances.embed_fonts(subset=False), "annotations in fonts of their own")


def _conform_object(each: Any) -> None:
    delete(each, "/Metadata")  # any packet would have to use PDF/A's own schemas
    _require(not len(each.get("/AA", {}).keys()) and "/PresSteps" not in each, "actions")
    delete(each, "/AA")
    for key in ("/A", "/OpenAction"):
        if isinstance(action := each.get(key), pikepdf.Dictionary) and "/S" in action:
            allowed = action.S in (Name.GoTo, Name.GoToR, Name.URI) and each.get("/Subtype") != Name.Widget
            _require(allowed and "/Next" not in action, "actions")
    if isinstance(each, pikepdf.Stream):
        codecs = each.get("/Filter", [])
        names = {str(codecs)} if isinstance(codecs, Name) else set(map(str, codecs))
        _require(names <= CODECS and "/F" not in each, "LZW data")
        if each.get("/Subtype") == Name.Image:
            _conform_image(each, "/JPXDecode" in names)


def _conform_image(image: Any, jpeg_2000: bool) -> None:
    delete(image, "/Interpolate", "/Alternates", "/OPI", "/Intent")
    _require(image.get("/BitsPerComponent", 1) in (1, 2, 4, 8, 16), "an unusual image")
    if "/ColorSpace" in image:
        _check_colours(image.ColorSpace, {})
    if jpeg_2000:
        _require(PLAIN_JPEG_2000.search(image.read_raw_bytes()[:200]), "an unusual JPEG 2000 image")


def _conform_annotation(pdf: pikepdf.Pdf, annotation: Any) -> list[Any]:
    """Returns the drawings of its appearance."""
    kind, flags = annotation.get("/Subtype"), int(annotation.get("/F", 0))
    _require(kind in ANNOTATIONS and not flags & UNSEEN, "hidden or unusual annotations")
    annotation.F = flags | PRINTED
    if "/AP" not in annotation:
        left, bottom, right, top = annotation.Rect
        blank = kind in (Name.Widget, Name.Stamp) and not annotation.get(
            "/V", annotation.get("/Parent", {}).get("/V")
        )
        if kind in (Name.Link, Name.Popup) or (left == right and bottom == top):
            return []
        _require(blank, "annotations without an appearance")
        annotation.AP = pikepdf.Dictionary(N=pdf.make_stream(b"", Subtype=Name.Form, BBox=[0, 0, 1, 1]))
    delete(annotation.AP, "/D", "/R")  # how it looks under the mouse
    normal, button = (
        annotation.AP.N,
        Name.Btn in (annotation.get("/FT"), annotation.get("/Parent", {}).get("/FT")),
    )
    _require(isinstance(normal, pikepdf.Stream) != button, "an unusual appearance")
    return [state for _, state in normal.items()] if button else [normal]


class Drawing:
    """Visits what is drawn, and gathers the text shown in each font."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._fonts: dict[object, tuple[Any, list[bytes]]] = {}
        self._seen: set[tuple[int, int]] = set()

    def page(self, sheet: pikepdf.Page) -> None:
        self._content(sheet, sheet.obj, sheet.obj.get("/Resources", {}))

    def form(self, form: Any, outer: Any) -> None:
        if form.objgen not in self._seen:
            self._seen.add(form.objgen)
            _require(
                not {"/OPI", "/Ref", "/PS", "/Subtype2"} & set(form.keys()) and form.get("/Subtype") != "/PS",
                "PostScript",
            )
            if "/Resources" not in form:
                form.Resources = pikepdf.Dictionary(dict(outer.items()))
            self._content(form, form, form.Resources)

    def embed_fonts(self, subset: bool) -> bool:
        """Whether every font that shows text now has a stand-in of ours."""
        return embed_stand_ins(
            self._pdf, [(font, b"".join(shown)) for font, shown in self._fonts.values()], subset
        )

    def _content(self, content: Any, owner: Any, resources: Any) -> None:
        _check_colours(owner.get("/Group", {}).get("/CS", Name.DeviceRGB), resources)
        fonts: list[Any] = [None]  # the current one, at each level of q
        for instruction in pikepdf.parse_content_stream(content):
            operands, operator = instruction.operands, str(instruction.operator)
            _require(operator in OPERATORS and len(fonts) < 20, "unusual drawing")
            if operator == "q":
                fonts.append(fonts[-1])
            elif operator == "Q" and len(fonts) > 1:
                fonts.pop()
            elif operator == "Tf":
                fonts[-1] = resources.Font[operands[0]]
            elif operator in SHOWS_TEXT:
                self._show(fonts[-1], operands[-1] if operator == "TJ" else [operands[-1]])
            elif operator in ("cs", "CS"):
                _check_colours(operands[0], resources)
            elif operator == "ri":
                _require(operands[0] in INTENTS, "an unknown rendering intent")
            elif operator == "gs":
                _check_state(resources.ExtGState[operands[0]])
            elif operator == "Do" and (target := resources.XObject[operands[0]]).Subtype != Name.Image:
                self.form(target, resources)

    def _show(self, font: Any, pieces: Any) -> None:
        _require(font is not None and stand_in_for(font), "fonts of its own")
        _, shown = self._fonts.setdefault(font.objgen if font.is_indirect else object(), (font, []))
        shown += [bytes(piece) for piece in pieces if isinstance(piece, pikepdf.String)]


def _check_state(state: Any) -> None:
    plain = all(key in STATE_KEYS or value == "/None" for key, value in state.items())
    _require(plain and state.get("/BM", "/Normal") in ("/Normal", "/Multiply", "/Darken"), "unusual drawing")


def _check_colours(space: Any, resources: Any) -> None:
    """Our output intent is sRGB, which says nothing about CMYK."""
    if isinstance(space, Name):
        space = resources.get("/ColorSpace", {}).get(str(space), space)
    if isinstance(space, Name):
        _require(space in (Name.DeviceGray, Name.DeviceRGB), "CMYK or patterns")
    elif space[0] == Name.Indexed:
        _check_colours(space[1], resources)
    elif space[0] == Name.ICCBased:
        profile = space[1].read_bytes()
        channels = {b"GRAY": 1, b"RGB ": 3}.get(profile[16:20])
        usable = profile[12:16] in (b"mntr", b"scnr", b"prtr", b"spac") and profile[8] < 5
        _require(usable and channels == space[1].get("/N"), "an unusual colour profile")
    else:
        _require(space[0] in (Name.CalGray, Name.CalRGB, Name.DeviceGray, Name.DeviceRGB), "spot colours")


def _require(condition: object, obstacle: str) -> None:
    if not condition:
        raise Obstacle(obstacle)
