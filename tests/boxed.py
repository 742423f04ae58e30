"""Make boxed forms for the tests and the benchmark: print one, and fill it in."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFont

from legalocr_plugin.training.hands import Hands, hand_data
from legalocr_plugin.training.typeset import paste
from paper import paragraph, printed

DPI = 300
ENTRIES = {
    "Name of applicant": "ROHINI OBEROI",
    "Case number": "10150 OF 2021",
    "Date of birth": "01101980",
    "Address": "108 OLD MILL ROAD",
    "District": "SOLAPUR",
    "Reference": "BQZPK4701",
    "Telephone": "9810057263",
}
TICKS = {"Civil": True, "Criminal": False, "Legal aid": True}
DENSE = {
    "First name": "MEERA",
    "Surname": "NAIR",
    "Address for service": "14 TEMPLE STREET KOCHI",
    "Date of filing": "27/06/2024",
    "Plaintiff": False,
    "Defendant": True,
    "PIN code": "682001",
}
NOTICE = "Write in capitals, one letter to a box, and hand this form in at the registry."


@dataclass(frozen=True)
class Design:
    grid: str = "joined"  # or separate, comb, tint
    grey: float = 0.0  # of the grid: 0 is black
    labels: str = "left"  # or above
    width: float = 15  # of a box, in points
    height: float = 18
    letters: float = 0.65  # their height, in that of a box
    stray: float = 0.05  # how far they stand off its middle, likewise


def pen_strokes(letter, height, rng):
    return _hands().write(letter, height, 4, rng)


def typed_letter(letter, height, rng):
    picture = Image.new("L", (round(height), round(1.3 * height)))
    font = ImageFont.truetype(Path(reportlab.__file__).parent / "fonts/Vera.ttf", height)
    ImageDraw.Draw(picture).text(np.divide(picture.size, 2), letter, 255, font, anchor="mm")
    return np.asarray(picture)


@cache
def _hands():
    return Hands({}, {}, hand_data()["strokes"])


def boxed_form(design, entries=ENTRIES, ticks=TICKS, write=pen_strokes, seed=0):
    """A grey page. `write` gives the ink of a character of some height."""
    marks = []

    def page(canvas):
        paragraph(canvas, "APPLICATION FOR A CERTIFIED COPY", top=730, font="Helvetica-Bold", size=14)
        y = paragraph(canvas, NOTICE, top=705, font="Helvetica", size=10) - 30
        for label, value in entries.items():
            left = 180 if design.labels == "left" else 72
            top = y + (5 if design.labels == "left" else design.height + 5)
            paragraph(canvas, f"{label}:", top=top, font="Helvetica", size=9)
            count = max(len(value), 8 if value.isdigit() else 18)
            marks.extend(zip(value, _boxes(canvas, design, left, y, count), strict=False))
            y -= design.height + (10 if design.labels == "left" else 24)
        for at, (label, ticked) in enumerate(ticks.items()):
            canvas.rect(72 + 110 * at, y, 11, 11)
            paragraph(canvas, label, left=88 + 110 * at, top=y + 2, font="Helvetica", size=9)
            marks.append(("✓X"[at % 4 // 2] if ticked else " ", (77.5 + 110 * at, y + 6)))

    return filled_in(page, marks, design, write, seed)


def dense_form(design, write=pen_strokes, seed=0):
    """As a bank would print it. It reads as DENSE."""
    marks = []

    def page(canvas):
        def words(text, x, y, size=8):
            paragraph(canvas, text, left=x, top=y + 4, font="Helvetica", size=size)

        def boxes(value, x, y, hints=""):
            middles = _boxes(canvas, design, x, y, len(value))
            marks.extend(zip(value, middles, strict=True))
            canvas.setFillGray(0.75)
            for hint, (middle, _) in zip(hints, middles, strict=False):
                words(hint, middle - 3, y)
            canvas.setFillGray(0)
            return middles[-1][0] + design.width / 2

        rows = iter(range(690, 0, -round(design.height + 7)))
        words("Notice of appearance in the court of the district judge", 40, 720, 13)
        words("1. First name*", 40, y := next(rows))
        words("Surname", (x := boxes("MEERA   ", 120, y)) + 14, y)
        boxes("NAIR    ", x + 54, y)
        words("2. Address for", 40, (y := next(rows)) + 4)
        words("service", 49, y - 5)
        boxes("14 TEMPLE STREET    ", 120, y)
        boxes("KOCHI               ", 120, next(rows))
        words("3. Date of filing", 40, y := next(rows))
        words("/", (x := boxes("27", 120, y, "DD")) + 4, y, 11)
        words("/", (x := boxes("06", x + 11, y, "MM")) + 4, y, 11)
        words("Hearing", (x := boxes("2024", x + 11, y, "YYYY")) + 14, y)
        boxes("        ", x + 50, y, "DDMMYYYY")
        words("4. Appearing for:", 40, y := next(rows))
        for label, x, mark in (("Plaintiff", 130, " "), ("Defendant", 210, "✓")):
            words(label, x, y)
            canvas.rect(x + 40, y + 2, 10, 10)
            marks.append((mark, (x + 45, y + 8)))
        words("PIN code", 330, y)
        boxes("682001", 370, y)
        words("I declare that these particulars are true to the best of my knowledge.", 40, next(rows))
        canvas.setFillGray(0.45)
        canvas.rect(36, y := next(rows), 520, 12, stroke=0, fill=1)
        canvas.setFillGray(1)
        words("FOR OFFICE USE", 50, y - 1)
        canvas.setFillGray(0)
        canvas.setStrokeGray(design.grey)
        canvas.grid([36, 400, 556], [y - 6 - 11 * at for at in range(13)])
        for at in range(12):
            words(f"{NOTICE[: 77 - 3 * at]} Rs. {250 * at}", 40, y - 19 - 11 * at, 7)

    return filled_in(page, marks, design, write, seed)


def filled_in(page, marks, design, write, seed):
    ink, rng = 255 - np.array(printed(page, DPI)), Random(seed)
    height = design.height * DPI / 72
    for letter, (x, y) in marks:
        if letter != " ":
            piece = (write if letter != "✓" else pen_strokes)(letter, design.letters * height, rng)
            middle = np.array([x, 792 - y]) * DPI / 72 + [rng.gauss(0, design.stray * height) for _ in "xy"]
            paste(
                ink, (0.85 * piece).astype(np.uint8), *(middle - np.divide(piece.shape[::-1], 2)).astype(int)
            )
    return Image.fromarray(255 - ink)


def _boxes(canvas, design, left, y, count):
    """Returns the middle of each."""
    width, height = design.width, design.height
    pitch = width + 2.5 * (design.grid in ("separate", "tint"))
    lefts = [left + at * pitch for at in range(count)]
    canvas.saveState()
    canvas.setStrokeGray(design.grey)
    canvas.setLineWidth(0.6)
    if design.grid == "tint":
        canvas.setFillGray(design.grey)
        canvas.rect(left - 6, y - 4, count * pitch + 10, height + 7, stroke=0, fill=1)
        canvas.setFillGray(1)
    for x in lefts:
        if design.grid == "comb":
            tooth = y + 0.35 * height
            canvas.lines([(x, y, x, tooth), (x, y, x + width, y), (x + width, y, x + width, tooth)])
        else:
            canvas.rect(x, y, width, height, stroke=design.grid != "tint", fill=design.grid == "tint")
    canvas.restoreState()
    return [(x + width / 2, y + height / 2) for x in lefts]


DESIGNS = {
    "joined, black": Design(),
    "separate, grey": Design("separate", 0.65, width=14, height=14),
    "comb, labels above": Design("comb", labels="above"),
    "white on a tint": Design("tint", 0.85, "above"),
    "small and pale": Design("joined", 0.78, width=11, height=12, letters=0.75),
    "letters across the grid": Design("joined", 0.2, width=17, height=19, letters=0.9, stray=0.09),
}


def rescanned(page, dpi=200, angle=0.6):
    size = [round(side * dpi / DPI) for side in page.size]
    return page.resize(size, Image.LANCZOS).rotate(angle, Image.BICUBIC, expand=True, fillcolor=255)


def grainy(page):
    """Greys as a laser printer dots them, on paper with a grain."""
    ink, rng = 255 - np.asarray(page, np.float32), np.random.default_rng(0)
    dots, grain = (cv2.GaussianBlur(rng.standard_normal(ink.shape, np.float32), (0, 0), 1) for _ in range(2))
    ink += dots * np.minimum(ink, 255 - ink) * 1.5 + 16 * grain + 12
    return Image.fromarray((255 - ink).clip(0, 255).astype(np.uint8))


def ruled_table(canvas, width=20, digits=2, rows=24):
    """Printed numbers in a grid."""
    rng, columns = Random(0), int(460 // width)
    canvas.setLineWidth(0.6)
    canvas.grid([72 + at * width for at in range(columns + 1)], [700 - 20 * at for at in range(rows + 1)])
    canvas.setFont("Times-Roman", 11)
    for row, column in np.ndindex(rows, columns):
        number = rng.randrange(10 ** (digits - 1), 10**digits)
        canvas.drawCentredString(72 + (column + 0.5) * width, 686 - 20 * row, str(number))
