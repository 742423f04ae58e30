"""Writing that lies on no line. Without this, a hand that the line finder ignores would vanish in silence."""

from collections.abc import Iterable

import cv2
import numpy as np

from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Ink

# In pixels of the page at its working size, where capitals are about 10 high.
RULE_LENGTH, THICKEST_STROKE, SMALLEST_STROKE = 35, 7, 14
WORD_GAP = np.ones((5, 21), np.uint8)


def leftover_writing(small: Ink, accounted: Iterable[Box]) -> list[Box]:
    """Clusters of thin, curving strokes outside the `accounted` boxes."""
    ink = cv2.compare(small, 110, cv2.CMP_GT)
    for box in accounted:
        ink[box.pixels] = 0
    left, top, width, height = cv2.boundingRect(ink)
    if not width:
        return []
    strokes = _curved_strokes(ink[top : top + height, left : left + width])
    outlines, _ = cv2.findContours(cv2.dilate(strokes, WORD_GAP), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = (Box(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines))
    found = [box for box in boxes if _could_be_words(strokes[box.pixels])]
    return [Box(box.left + left, box.top + top, box.right + left, box.bottom + top) for box in found]


def _curved_strokes(ink: Ink) -> Ink:
    """Without rules, frames, solid shapes and specks."""
    shapes = (1, RULE_LENGTH), (RULE_LENGTH, 1), (THICKEST_STROKE, THICKEST_STROKE)
    thick = cv2.dilate(ink, np.ones((2, 2), np.uint8))  # a slightly crooked rule is a staircase
    plain = np.bitwise_or.reduce(
        [cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) for shape in shapes]
    )
    rest = cv2.subtract(ink, cv2.dilate(plain, np.ones((5, 5), np.uint8)))
    outlines, _ = cv2.findContours(rest, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    sizes = (cv2.boundingRect(outline)[2:] for outline in outlines)
    curved = [
        outline
        for outline, size in zip(outlines, sizes, strict=True)
        if max(size) >= SMALLEST_STROKE and min(size) > 5
    ]
    return cv2.bitwise_and(rest, cv2.drawContours(np.zeros_like(rest), curved, -1, 255, cv2.FILLED))


def _could_be_words(strokes: Ink) -> bool:
    """A scan line through a word crosses many strokes; through a tick or a frame, one or two."""
    crossings = np.count_nonzero(strokes[:, 1:] > strokes[:, :-1], axis=1)
    return bool(np.count_nonzero(crossings >= 4) >= 5 and strokes.mean() < 0.3 * 255)
