"""The text that a PDF page already has, as words with boxes."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as raw

from legalocr_plugin.document import Line, Word
from legalocr_plugin.geometry import Box
from legalocr_plugin.intake.pdf_page import TEXT, Drawn, PdfPage, address

# PDFium gives a hyphen that ends a line as \x02, and no line break after it.
TOKEN = re.compile(r"[^\s\x02]+\x02?")
SPELLED_OUT = {0x02: "-", 0xAD: "-"} | {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)
}
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Token:
    """A word, in points of the page as it is shown."""

    text: str
    boxes: list[Box]  # of each character
    drawn: Drawn  # the object that draws its first letter
    angle: float

    @property
    def box(self) -> Box:
        return Box.around(self.boxes)


def tokens_of(page: PdfPage) -> list[Token]:
    by_address = {address(drawn.handle): drawn for drawn in page.objects if drawn.kind == TEXT}
    if not by_address:
        return []
    with closing(page.page.get_textpage()) as characters:
        return [
            token
            for token in _tokens(characters.raw, page, by_address)
            if token.box.grown(1).overlap(page.box)
        ]


def lines_of(tokens: list[Token], scale: float, digital: bool) -> tuple[Line, ...]:
    """Tokens that follow each other along one baseline make a line."""
    runs: list[list[Word]] = []
    shapes: list[tuple[float, float]] = []
    for token in tokens:
        word = Word(_printable(token.text), token.box.scaled(scale), 1.0 if digital else 0.5, digital)
        upright = abs(math.cos(math.radians(token.angle))) > 0.7
        height = max(scale * (token.boxes[0].height if upright else token.boxes[0].width), 1)
        if not word.text:
            continue
        if runs and _follows(runs[-1][-1], word, *shapes[-1]) and abs(token.angle - shapes[-1][1]) < 5:
            runs[-1].append(word)
        else:
            runs.append([word])
            shapes.append((height, token.angle))
    return tuple(Line(tuple(words), *shape) for words, shape in zip(runs, shapes, strict=True))


def _tokens(characters: Any, page: PdfPage, by_address: dict[int, Drawn]) -> Iterator[Token]:
    codes = (raw.FPDFText_GetUnicode(characters, at) for at in range(raw.FPDFText_CountChars(characters)))
    text = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    (a, b, x), (c, d, y) = page.to_shown[:2].tolist()
    rect, matrix = raw.FS_RECTF(), raw.FS_MATRIX()

    def box(at: int) -> Box:
        raw.FPDFText_GetLooseCharBox(characters, at, rect)
        xs = x + a * rect.left + b * rect.top, x + a * rect.right + b * rect.bottom
        ys = y + c * rect.left + d * rect.top, y + c * rect.right + d * rect.bottom
        return Box(min(xs), min(ys), max(xs), max(ys))

    for found in TOKEN.finditer(text):
        if drawn := by_address.get(address(raw.FPDFText_GetTextObject(characters, found.start()))):
            raw.FPDFText_GetMatrix(characters, found.start(), matrix)
            angle = math.degrees(math.atan2(c * matrix.a + d * matrix.b, a * matrix.a + b * matrix.b))
            yield Token(found[0], [box(at) for at in range(*found.span())], drawn, round(angle, 2) % 360)


def _printable(text: str) -> str:
    paired = text.translate(SPELLED_OUT).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return UNPRINTABLE.sub("", paired)


def _follows(last: Word, word: Word, height: float, angle: float) -> bool:
    (x0, y0), (x1, y1) = last.box.centre, word.box.centre
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    along, across = (x1 - x0) * cos + (y1 - y0) * sin, (y1 - y0) * cos - (x1 - x0) * sin
    gap = abs(along) - (last.box.length_along(angle, height) + word.box.length_along(angle, height)) / 2
    leftwards = unicodedata.bidirectional(word.text[0]) in ("R", "AL")
    return abs(across) < 0.5 * height and gap < 2.5 * height and (along > 0 or leftwards)
