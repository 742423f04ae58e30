"""Whether what a page draws is known to conform to PDF/A-2: paths, pictures and the standard fonts."""

from typing import Any

import pikepdf
from pikepdf import Name

from legalocr_plugin.export.archive.fonts import embed_stand_ins, stand_in_for
from legalocr_plugin.export.archive.strip import SHOWS_TEXT

OPERATORS = frozenset(
    """
    q Q cm w J j M d i gs m l c v y h re S s f F f* B B* b b* n W W* g G rg RG cs CS sc SC scn SCN Do ri
    BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* Tj TJ ' " BMC BDC EMC MP DP
""".split()
)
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
INTENTS = "/RelativeColorimetric", "/AbsoluteColorimetric", "/Perceptual", "/Saturation"


class Obstacle(Exception):
    """What stands in the way of PDF/A, as in "the file has ..."."""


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
            require(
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
        check_colours(owner.get("/Group", {}).get("/CS", Name.DeviceRGB), resources)
        fonts: list[Any] = [None]  # the current one, at each level of q
        for instruction in pikepdf.parse_content_stream(content):
            operands, operator = instruction.operands, str(instruction.operator)
            require(operator in OPERATORS and len(fonts) < 20, "unusual drawing")
            if operator == "q":
                fonts.append(fonts[-1])
            elif operator == "Q" and len(fonts) > 1:
                fonts.pop()
            elif operator == "Tf":
                fonts[-1] = resources.Font[operands[0]]
            elif operator in SHOWS_TEXT:
                self._show(fonts[-1], operands[-1] if operator == "TJ" else [operands[-1]])
            elif operator in ("cs", "CS"):
                check_colours(operands[0], resources)
            elif operator == "ri":
                require(operands[0] in INTENTS, "an unknown rendering intent")
            elif operator == "gs":
                _check_state(resources.ExtGState[operands[0]])
            elif operator == "Do" and (target := resources.XObject[operands[0]]).Subtype != Name.Image:
                self.form(target, resources)

    def _show(self, font: Any, pieces: Any) -> None:
        require(font is not None and stand_in_for(font), "fonts of its own")
        _, shown = self._fonts.setdefault(font.objgen if font.is_indirect else object(), (font, []))
        shown += [bytes(piece) for piece in pieces if isinstance(piece, pikepdf.String)]


def _check_state(state: Any) -> None:
    plain = all(key in STATE_KEYS or value == "/None" for key, value in state.items())
    require(plain and state.get("/BM", "/Normal") in ("/Normal", "/Multiply", "/Darken"), "unusual drawing")


def check_colours(space: Any, resources: Any) -> None:
    """Our output intent is sRGB, which says nothing about CMYK."""
    if isinstance(space, Name):
        space = resources.get("/ColorSpace", {}).get(str(space), space)
    if isinstance(space, Name):
        require(space in (Name.DeviceGray, Name.DeviceRGB), "CMYK or patterns")
    elif space[0] == Name.Indexed:
        check_colours(space[1], resources)
    elif space[0] == Name.ICCBased:
        profile = space[1].read_bytes()
        channels = {b"GRAY": 1, b"RGB ": 3}.get(profile[16:20])
        usable = profile[12:16] in (b"mntr", b"scnr", b"prtr", b"spac") and profile[8] < 5
        require(usable and channels == space[1].get("/N"), "an unusual colour profile")
    else:
        require(space[0] in (Name.CalGray, Name.CalRGB, Name.DeviceGray, Name.DeviceRGB), "spot colours")


def require(condition: object, obstacle: str) -> None:
    if not condition:
        raise Obstacle(obstacle)
