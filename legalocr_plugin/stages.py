"""Pictures of each stage in the reading of a page."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from legalocr_plugin.document import DOUBTFUL, Reading
from legalocr_plugin.geometry import Box, shift
from legalocr_plugin.pixels import Grey, Ink
from legalocr_plugin.recognize import engine, glyph_engine
from legalocr_plugin.recognize.classifier import Classifier
from legalocr_plugin.recognize.crop import CROP_HEIGHT, FRAME_WIDTH
from legalocr_plugin.recognize.forms import Form
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.reader import LineReader, ReadLine
from legalocr_plugin.recognize.typewriter import classifier_for
from legalocr_plugin.recognize.upright import L, Upright, upright_parts
from legalocr_plugin.segment.clean import binarised, to_ink
from legalocr_plugin.settings import Settings

GREEN, AMBER, RED, BLUE = (0, 160, 60), (255, 170, 0), (230, 0, 0), (0, 90, 255)
LIKELY_WRONG = 0.6

Stage = tuple[str, Image.Image]
Mark = tuple[str, Box]  # a letter, and where it was read in its crop


def write_stages(grey: Grey, out: Path, settings: Settings) -> list[Path]:
    stages = (
        _by_glyph(grey, classifier_for(settings.typewriter)) if settings.reads_by_glyph else _by_line(grey)
    )
    out.mkdir(parents=True, exist_ok=True)
    written = []
    for number, (name, picture) in enumerate(stages, 1):
        written.append(out / f"{number}-{name}.png")
        picture.save(written[-1], compress_level=1)
    return written


def _by_line(grey: Grey) -> Iterator[Stage]:
    model = line_model("eng")
    parts = list(upright_parts(grey, LineReader(model)))
    lines = _from_the_top(parts)
    yield from _down_to_lines(grey, parts[0], [line.crop for line in lines])
    yield "characters", _crops([line.crop for line in lines], [list(_frames(line)) for line in lines])
    if form := engine.find_form(parts[0]):
        yield "boxes", _boxes(grey, form)
    yield "confidence", _confidence(grey, engine.read_page(grey))


def _by_glyph(grey: Grey, classifier: Classifier) -> Iterator[Stage]:
    parts = list(upright_parts(grey, glyph_engine.GlyphReader(classifier)))
    lines = _from_the_top(parts)
    yield from _down_to_lines(grey, parts[0], [line.crop for line in lines])
    lattices = [line.lattice for line in lines]
    marks = [[(glyph.text, each.pieces.box(*glyph[:4])) for glyph in each.best] for each in lattices]
    yield "characters", _crops([each.pieces.ink for each in lattices], marks)
    yield "confidence", _confidence(grey, glyph_engine.read_page(grey, classifier))


def _down_to_lines(grey: Grey, body: Upright[L], crops: Sequence[Ink]) -> Iterator[Stage]:
    cleaned = 255 - to_ink(grey)
    yield "grey", Image.fromarray(grey)
    yield "cleaned", Image.fromarray(cleaned)
    yield "binarised", Image.fromarray(255 - binarised(cleaned))
    yield "line-cores", _cores(body)
    yield "lines-found", _traces(body)
    yield "lines-cut", _crops(crops)


def _from_the_top(parts: Sequence[Upright[L]]) -> list[L]:
    return [line for part in parts for line in sorted(part.lines, key=lambda line: line.trace.box.bottom)]


def _cores(part: Upright[L]) -> Image.Image:
    """Each line as one solid band: the learnt counterpart of dilation."""
    canvas = np.zeros_like(part.view.ink)
    for trace in part.found.traces:
        middle = (trace.baseline - [0, trace.cap_height / 2]).astype(np.int32)
        cv2.polylines(canvas, [middle], False, 255, max(1, round(trace.cap_height / 2)))
    return Image.fromarray(canvas)


def _traces(part: Upright[L]) -> Image.Image:
    picture = Image.fromarray(255 - part.view.ink).convert("RGB")
    pen, width = ImageDraw.Draw(picture), max(1, picture.width // 1000)
    for trace in part.found.traces:
        outline = np.vstack(
            [trace.baseline, trace.baseline[::-1] - [0, trace.cap_height], trace.baseline[:1]]
        )
        pen.line(outline.ravel().tolist(), GREEN, width)
    for region in part.found.sideways:
        pen.rectangle(region, outline=BLUE, width=width)
    return picture


def _frames(line: ReadLine) -> Iterator[Mark]:
    """The line CNN gives a letter no box, only the frame that read it."""
    for stretch in line.stretches:
        for letter, frame in zip(stretch.text, stretch.frames, strict=True):
            yield letter, Box(x := (frame + 0.5) * FRAME_WIDTH, CROP_HEIGHT - 4, x, CROP_HEIGHT)


def _crops(crops: Sequence[Ink], marks: Sequence[Sequence[Mark]] = ()) -> Image.Image:
    """One crop under another, and each mark's letter below its box."""
    height, width = np.max([(1, 1), *(crop.shape for crop in crops)], axis=0).tolist()
    pitch = height + (round(0.7 * height) if marks else 4)
    picture = Image.new("RGB", (width, max(1, pitch * len(crops))), "gainsboro")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(max(1, 0.44 * height))
    for row, crop in enumerate(crops):
        picture.paste(Image.fromarray(255 - crop), (0, row * pitch))
        for letter, box in marks[row] if marks else ():
            pen.rectangle(box.moved(shift(0, row * pitch)), outline=RED)
            pen.text((box.centre[0], row * pitch + height), letter, BLUE, font, anchor="ma")
    return picture


def _boxes(grey: Grey, form: Form) -> Image.Image:
    """Each box of a form, and over it what it seems to hold when it is taken alone."""
    picture = Image.fromarray(grey).convert("RGB")
    pen = ImageDraw.Draw(picture)
    for seen in form.rows:
        font = ImageFont.load_default(0.45 * seen.row.height)
        for letter, cell in zip(seen.guess, seen.row.cells, strict=True):
            pen.rectangle(box := cell.moved(form.view.to_page), outline=RED)
            pen.text((box.centre[0], box.top), letter.replace("✓", "v"), BLUE, font, anchor="ms")
    return picture


def _confidence(grey: Grey, reading: Reading) -> Image.Image:
    picture = Image.fromarray(grey).convert("RGB")
    pen = ImageDraw.Draw(picture, "RGBA")
    for word in (word for line in reading.lines for word in line.words):
        colour = GREEN if word.confidence >= DOUBTFUL else AMBER if word.confidence >= LIKELY_WRONG else RED
        pen.rectangle(word.box, (*colour, 50 if colour is GREEN else 110))
    for region in reading.unread:
        pen.rectangle(region, (*BLUE, 90))
    return picture
