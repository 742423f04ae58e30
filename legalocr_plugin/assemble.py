"""Make one page of the text that a sheet came with and the text that was read on it."""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from legalocr_plugin.document import DOUBTFUL, Layer, Line, Page, Reading, Word
from legalocr_plugin.geometry import Box
from legalocr_plugin.intake.sheet import Sheet
from legalocr_plugin.lexicon import is_word
from legalocr_plugin.pixels import Floats
from legalocr_plugin.segment.layout import arrange


def assemble(number: int, sheet: Sheet, reading: Reading | None, failure: str = "") -> Page:
    digital = sheet.digital
    read: tuple[Line, ...] = ()
    unread: tuple[Box, ...] = ()
    lacks = reading.lacks if reading else ""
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
        shown = list(_words(digital))
        read = tuple(_without_repeats(read, shown, sheet.suspect))
        if sheet.suspect:
            boxes = _boxes(shown)
            unread = tuple(box for box in unread if not _beneath(box, boxes))
    lacks = lacks if unread else ""
    blocks = arrange([*map(_compact, (*digital, *read))], (sheet.width, sheet.height))
    return Page(number, sheet.width, sheet.height, blocks, unread, layer, sheet.concealed, failure, lacks)


def _compact(line: Line) -> Line:
    """With its numbers and texts shared with other words, which nearly halves what a long bundle holds."""
    words = (
        Word(
            sys.intern(word.text),
            Box(*(_shared_number(round(2 * edge) / 2) for edge in word.box)),
            _shared_number(int(1e4 * word.confidence) / 1e4),
            word.digital,
            word.join,
            word.boxed,
        )
        for word in line.words
    )
    return replace(line, words=tuple(words))


@lru_cache(maxsize=50_000)
def _shared_number(number: float) -> float:
    return number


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


def _without_repeats(read: Iterable[Line], shown: list[Word], in_picture: bool) -> Iterator[Line]:
    """Less the words that the digital text already gives. A stamp over other words takes none."""
    boxes = _boxes(shown)

    def repeats(word: Word) -> bool:
        others = [
            shown[at].text for at in _beneath(word.box, boxes) if shown[at].box.area < 20 * word.box.area
        ]
        return any(in_picture or SequenceMatcher(None, word.text, other).ratio() > 0.5 for other in others)

    for line in read:
        if not _shared(line.box, boxes).any():
            yield line
        elif words := tuple(word for word in line.words if not repeats(word)):
            yield replace(line, words=words)


def _contradicts(read: Sequence[Line], digital: Sequence[Line]) -> bool:
    """Where its digital text lies, the page plainly shows other words."""
    boxes, own = _boxes(_words(digital)), Counter(word.text for word in _words(digital))
    plain = (word for word in _words(read) if word.confidence >= DOUBTFUL and len(word.text) > 2)
    seen = Counter(word.text for word in plain if word.text.isalpha() and _beneath(word.box, boxes))
    return seen.total() > 0.2 * own.total() and (seen & own).total() < 0.2 * seen.total()


def _is_better(old: Sequence[Line], new: Reading) -> bool:
    """The old layer has far more to say where we saw writing that we could not read, or saw nothing."""
    sure = sum(word.confidence >= DOUBTFUL for word in _words(new.lines))
    if new.unread:
        regions = np.array(new.unread)
        if sum(bool(_beneath(word.box, regions)) for word in _words(old)) > sure:
            return True
    known = [
        sum(len(word.text) > 2 and is_word(word.text) for word in _words(lines)) for lines in (old, new.lines)
    ]
    return known[0] > 1.1 * known[1] + 3


def _beneath(box: Box, others: Floats) -> list[int]:
    """Which of the others share a third of the box, or of themselves."""
    areas = (others[:, 2:] - others[:, :2]).prod(axis=1)
    return np.flatnonzero(_shared(box, others) > np.minimum(areas, box.area) / 3).tolist()


def _shared(box: Box, others: Floats) -> Floats:
    return (np.minimum(others[:, 2:], box[2:]) - np.maximum(others[:, :2], box[:2])).clip(0).prod(axis=1)


def _boxes(words: Iterable[Word]) -> Floats:
    return np.array([word.box for word in words]).reshape(-1, 4)


def _words(lines: Iterable[Line]) -> Iterable[Word]:
    return (word for line in lines for word in line.words)
