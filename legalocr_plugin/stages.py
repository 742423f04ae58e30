"""Pictures of each stage in the reading of a page."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from legalocr_plugin.document import DOUBTFUL, Reading
from legalocr_plugin.errors import RefusedFile
from legalocr_plugin.intake import open_source
from legalocr_plugin.pixels import Grey
from legalocr_plugin.recognize.crop import CROP_HEIGHT, FRAME_WIDTH
from legalocr_plugin.recognize.engine import Upright, read_page, upright_parts
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.reader import ReadLine
from legalocr_plugin.segment.clean import binarised, to_ink
from legalocr_plugin.settings import Mode, Settings

GREEN, AMBER, RED, BLUE = (0, 160, 60), (255, 170, 0), (230, 0, 0), (0, 90, 255)
LIKELY_WRONG = 0.6


def write_stages(path: Path, page: int, out: Path) -> list[Path]:
    with closing(open_source(path, Settings(mode=Mode.FORCE))) as source:
        if page > len(source):
            raise RefusedFile(f"it has no page {page}; the last is {len(source)}.")
        grey = source.sheet(page - 1, pictures=True).image
    assert grey is not None
    out.mkdir(parents=True, exist_ok=True)
    written = []
    for number, (name, picture) in enumerate(_stages(grey), 1):
        written.append(out / f"{number}-{name}.png")
        picture.save(written[-1], compress_level=1)
    return written


def _stages(grey: Grey) -> Iterator[tuple[str, Image.Image]]:
    model = line_model("eng")
    cleaned = 255 - to_ink(grey)
    parts = list(upright_parts(grey, model))
    lines = [line for part in parts for line in part.lines]
    yield "grey", Image.fromarray(grey)
    yield "cleaned", Image.fromarray(cleaned)
    yield "binarised", Image.fromarray(255 - binarised(cleaned))
    yield "line-cores", _cores(parts[0])
    yield "lines-found", _traces(parts[0])
    yield "lines-cut", _crops(lines, letters=False)
    yield "characters", _crops(lines, letters=True)
    yield "confidence", _confidence(grey, read_page(grey, model))


def _cores(part: Upright) -> Image.Image:
    """Each line as one solid band: the learnt counterpart of dilation."""
    canvas = np.zeros_like(part.view.ink)
    for trace in part.found.traces:
        middle = (trace.baseline - [0, trace.cap_height / 2]).astype(np.int32)
        cv2.polylines(canvas, [middle], False, 255, max(1, round(trace.cap_height / 2)))
    return Image.fromarray(canvas)


def _traces(part: Upright) -> Image.Image:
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


def _crops(lines: Sequence[ReadLine], letters: bool) -> Image.Image:
    """One crop under another; with `letters`, each letter stands below the frame that read it."""
    pitch = CROP_HEIGHT + (22 if letters else 4)
    size = max((line.crop.shape[1] for line in lines), default=1), max(1, pitch * len(lines))
    picture = Image.new("RGB", size, "gainsboro")
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(14)
    for row, line in enumerate(sorted(lines, key=lambda line: line.trace.box.bottom)):
        picture.paste(Image.fromarray(255 - line.crop), (0, row * pitch))
        for stretch in line.stretches if letters else ():
            for letter, frame in zip(stretch.text, stretch.frames, strict=True):
                x, y = (frame + 0.5) * FRAME_WIDTH, row * pitch + CROP_HEIGHT
                pen.line((x, y - 4, x, y), RED)
                pen.text((x, y), letter, BLUE, font, anchor="ma")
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
