"""Make one page of the text that a sheet came with and the text that was read on it."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from legalocr_plugin.document import DOUBTFUL, Layer, Line, Page, Reading, Word
from legalocr_plugin.geometry import Box
from legalocr_plugin.intake.sheet import Sheet
from legalocr_plugin.lexicon import is_word
from legalocr_plugin.segment.layout import arrange


def assemble(number: int, sheet: Sheet, reading: Reading | None, failure: str = "") -> Page:
    digital = sheet.digital
    read: tuple[Line, ...] = ()
    unread: tuple[Box, ...] = ()
    layer = Layer.KEPT if sheet.hidden else Layer.NONE
    if reading is not None:
        reading = _in_page_pixels(reading, sheet)
        read, unread = reading.lines, reading.unread
        if sheet.suspect and _contradicts(read, digital):
            digital, layer = (), Layer.SCRAMBLED
        elif sheet.hidden and not _is_better(sheet.hidden, reading):
            layer = Layer.BURIED if sheet.buried else Layer.REPLACED
    if layer is Layer.KEPT:
        read, unread = sheet.hidden, ()
    if digital:
        shown = np.array([word.box for word in _words(digital)])
        kept = (
            replace(line, words=tuple(word for word in line.words if _is_clear(word.box, shown)))
            for line in read
        )
        read = tuple(line for line in kept if line.words)
        unread = tuple(box for box in unread if _is_clear(box, shown))
    blocks = arrange([*digital, *read], (sheet.width, sheet.height))
    return Page(number, sheet.width, sheet.height, blocks, unread, layer, sheet.concealed, failure)


def _in_page_pixels(reading: Reading, sheet: Sheet) -> Reading:
    assert sheet.image is not None
    across, down = sheet.width / sheet.image.shape[1], sheet.height / sheet.image.shape[0]
    if across == down == 1:
        return reading
    scale = np.diag([across, down, 1])

    def scaled(line: Line) -> Line:
        cos, sin = math.cos(math.radians(line.angle)), math.sin(math.radians(line.angle))
        words = tuple(replace(word, box=word.box.moved(scale)) for word in line.words)
        angle = math.degrees(math.atan2(sin * down, cos * across)) % 360
        return Line(words, line.height * math.hypot(sin * across, cos * down), angle)

    return Reading(tuple(map(scaled, reading.lines)), tuple(box.moved(scale) for box in reading.unread))


def _contradicts(read: Sequence[Line], digital: Sequence[Line]) -> bool:
    """The page plainly shows words that its own text does not spell."""
    seen = Counter(
        word.text
        for word in _words(read)
        if word.confidence >= DOUBTFUL and len(word.text) > 2 and is_word(word.text)
    )
    own = Counter(word.text for word in _words(digital))
    return seen.total() > 0.2 * own.total() > 0 and (seen & own).total() < 0.2 * seen.total()


def _is_better(old: Sequence[Line], new: Reading) -> bool:
    """The old layer has far more to say where we saw writing that we could not read, or saw nothing."""
    sure = sum(word.confidence >= DOUBTFUL for word in _words(new.lines))
    if new.unread:
        regions = np.array(new.unread)
        if sum(not _is_clear(word.box, regions) for word in _words(old)) > sure:
            return True
    known = [
        sum(len(word.text) > 2 and is_word(word.text) for word in _words(lines)) for lines in (old, new.lines)
    ]
    return known[0] > 1.1 * known[1] + 3


def _is_clear(box: Box, others: np.ndarray) -> bool:
    """Under a third of the box lies within the others."""
    shared = np.minimum(others[:, 2:], box[2:]) - np.maximum(others[:, :2], box[:2])
    return bool(shared.clip(0).prod(axis=1).sum() < box.area / 3)


def _words(lines: Iterable[Line]) -> Iterable[Word]:
    return (word for line in lines for word in line.words)
