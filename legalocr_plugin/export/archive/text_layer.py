"""Invisible words that lie on their ink, in a font whose one glyph is an empty box."""

import re
from collections.abc import Iterator

import numpy as np
import pikepdf
from pikepdf import Dictionary, Name

from legalocr_plugin.bidi import RIGHT_TO_LEFT, flipped
from legalocr_plugin.document import Line, Page, Word
from legalocr_plugin.export.archive.fonts import font_file
from legalocr_plugin.geometry import Box, quarter_turn, to_shown

FONT = Name("/LegalOCR")
# In thousandths of the line's height.
WIDTH, ASCENT, DESCENT = 500, 780, -220
# In line heights.
SPACING = 0.2  # taken off each word: Poppler joins words that stand closer
LEVELLING = 0.12  # the most that a word moves towards its line's middle: Poppler parts lines that slope
DIRECTIONS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class TextLayer:
    """Adds words to pages; `finish` then writes the font for the characters that they used."""

    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self._pdf = pdf
        self._font = pdf.make_indirect(Dictionary())
        self._codes = {" ": 1}

    def add(self, sheet: pikepdf.Page, page: Page) -> None:
        # A flattened page has lost its own text.
        lines = (
            (line, [word for word in line.words if page.concealed or not word.digital]) for line in page.lines
        )
        shows = [show for line, words in lines if words for show in self._show(line, words)]
        if not shows:
            return
        name = sheet.add_resource(self._font, Name.Font, Name(f"{FONT}{self._font.objgen[0]}"))
        # Whatever state the page's own content leaves behind must not move our words.
        sheet.contents_add(b"q\n", prepend=True)
        placing = " ".join(f"{value:.7f}" for value in _pixels_to_points(sheet, page)[:2].T.flat)
        sheet.contents_add(b"\n".join([f"\nQ q {placing} cm BT 3 Tr {name} 1 Tf".encode(), *shows, b"ET Q"]))

    def finish(self) -> None:
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=FONT,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            CIDToGIDMap=self._pdf.make_stream(b"\0\0" + b"\0\1" * len(self._codes)),
            DW=WIDTH,
            FontDescriptor=self._pdf.make_indirect(self._descriptor()),
        )
        font = self._font
        font.Type, font.Subtype, font.BaseFont, font.Encoding = (
            Name.Font,
            Name.Type0,
            FONT,
            Name("/Identity-H"),
        )
        font.DescendantFonts = [self._pdf.make_indirect(glyphs)]
        font.ToUnicode = self._pdf.make_stream("\n".join(self._to_unicode()).encode())

    def _show(self, line: Line, words: list[Word]) -> Iterator[bytes]:
        """Words are set square to the page, since viewers break slanting ones into letters.

        Positions are in line heights and rounded, which makes the layer smaller.
        """
        (cos, sin), size = DIRECTIONS[quarter_turn(line.angle)], round(line.height, 1)
        yield f"{cos * size:g} {sin * size:g} {sin * size:g} {-cos * size:g} 0 0 Tm".encode()
        centres = np.array([word.box.centre for word in words]) @ [[cos, sin], [sin, -cos]] / size
        middle, levelling = centres[:, 1].mean(), LEVELLING * (np.ptp(centres[:, 1]) < 1)
        pen = np.zeros(2)
        for word, (along, up) in zip(words, centres.tolist(), strict=True):
            length = word.box.length_along(line.angle, line.height) / size
            length = max(length - SPACING, length / 2)
            up += min(max(middle - up, -levelling), levelling)
            step = (np.array([along - length / 2, up - (ASCENT + DESCENT) / 2000]) - pen).round(1)
            pen += step
            stretch = max(1, round(length / len(word.text) * 100_000 / WIDTH))
            yield (
                f"{stretch} Tz {step[0] + 0:g} {step[1] + 0:g} Td".encode() + self._encoded(word.text) + b"Tj"
            )

    def _encoded(self, text: str) -> bytes:
        if RIGHT_TO_LEFT.search(text):  # a page holds its letters from left to right
            text = flipped(text)
        codes = b"".join(
            self._codes.setdefault(letter, len(self._codes) + 1).to_bytes(2) for letter in text + " "
        )
        return b"(" + re.sub(rb"[()\\]", rb"\\\g<0>", codes).replace(b"\r", rb"\r") + b")"

    def _descriptor(self) -> Dictionary:
        return Dictionary(
            Type=Name.FontDescriptor,
            FontName=FONT,
            Flags=5,  # fixed pitch, symbolic
            FontBBox=[0, DESCENT, WIDTH, ASCENT],
            ItalicAngle=0,
            Ascent=ASCENT,
            Descent=DESCENT,
            CapHeight=ASCENT,
            StemV=80,
            FontFile2=font_file(self._pdf, "blank"),
        )

    def _to_unicode(self) -> Iterator[str]:
        yield "/CIDInit /ProcSet findresource begin 12 dict begin begincmap"
        yield "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def"
        yield "/CMapName /Adobe-Identity-UCS def /CMapType 2 def"
        yield "1 begincodespacerange <0000> <ffff> endcodespacerange"
        for character, code in self._codes.items():
            yield f"1 beginbfchar <{code:04x}> <{character.encode('utf-16-be').hex()}> endbfchar"
        yield "endcmap CMapName currentdict /CMap defineresource pop end end"


def _pixels_to_points(sheet: pikepdf.Page, page: Page) -> np.ndarray:
    media, crop = (Box(*map(float, box)).moved(np.eye(3)) for box in (sheet.mediabox, sheet.cropbox))
    visible = crop.within(media)
    shown = to_shown(visible, int(sheet.obj.get("/Rotate", 0)))
    size = visible.moved(shown)
    return np.linalg.inv(shown) @ np.diag([size.width / page.width, size.height / page.height, 1])
