"""Find character boxes and tick boxes with no template: a CNN marks each, and like boxes make a row."""

from collections.abc import Iterator
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from legalocr_plugin.geometry import Box
from legalocr_plugin.models import model_file
from legalocr_plugin.network import Network
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.segment import box_marks as marks
from legalocr_plugin.segment.cells import BoxRow
from legalocr_plugin.segment.clean import rescaled
from legalocr_plugin.segment.lines import SIZE_STEP

# A doubtful box counts where it stands in a row of sure ones.
LIKELY_BOX, SURE_ROW = 0.2, 0.8
WIDEST_SPACING = 0.5  # between separate boxes, in their widths


class Cell(NamedTuple):
    box: Box
    walls: float
    chance: float


def box_rows(ink: Ink, scale: float) -> list[BoxRow]:
    """`scale` takes the ink to its working size. A tick box is a row of one."""
    small = rescaled(ink, scale * marks.ZOOM)
    marked = _finder()(np.pad(small, [(0, -side % SIZE_STEP) for side in small.shape]))
    return [row.scaled(1 / (scale * marks.ZOOM)) for row in marked_rows(marked)]


def marked_rows(marked: Floats) -> list[BoxRow]:
    """Rows from marks (rows x columns x MARKS)."""
    rows: list[list[Cell]] = []
    for cell in sorted(_cells(marked), key=lambda cell: cell.box.left):
        if row := next((row for row in rows if _follows(row[-1].box, cell.box)), None):
            row.append(cell)
        else:
            rows.append([cell])
    return [_evened(row) for row in rows if fmean(cell.chance for cell in row) > SURE_ROW]


@cache
def _finder() -> Network:
    return Network(model_file("boxes", "boxes.tflite"))


def _cells(marked: Floats) -> Iterator[Cell]:
    """Each marked place says where its box is, and those that agree are averaged."""
    chances = 1 / (1 + np.exp(-marked[..., marks.CORE]))
    places = np.argwhere(likely := chances > LIKELY_BOX)[:, ::-1]
    votes, chances = marked[likely], chances[likely]
    sizes = marks.USUAL_SIZE * np.exp(votes[:, marks.SIZE] / marks.SIZE_GAIN)
    middles = (places + 0.5) * marks.STRIDE + sizes * votes[:, marks.OFFSET] / marks.OFFSET_GAIN
    said = np.c_[middles - sizes / 2, middles + sizes / 2, votes[:, marks.WALLS] / marks.WALLS_GAIN]
    (xs, ys), free = middles.T.copy(), np.ones(len(votes), bool)
    for best in np.argsort(-chances).tolist():
        if free[best]:
            apart = np.maximum(abs(xs - xs[best]) / sizes[best, 0], abs(ys - ys[best]) / sizes[best, 1])
            agreeing = np.flatnonzero(apart < 0.2)
            *edges, walls = (chances[agreeing] @ said[agreeing] / chances[agreeing].sum()).tolist()
            yield Cell(Box(*edges), walls, float(chances[best]))
            free &= apart > 0.65


def _follows(first: Box, second: Box) -> bool:
    level = max(abs(first.bottom - second.bottom), abs(first.height - second.height)) < 0.3 * first.height
    return level and second.left - first.right < WIDEST_SPACING * first.width


def _evened(row: list[Cell]) -> BoxRow:
    """The boxes of a row are alike, so each is measured better by all of them."""
    width, height, walls = np.median(
        [(box.width, box.height, walls) for box, walls, _ in row], axis=0
    ).tolist()
    xs, ys = np.array([cell.box.centre for cell in row]).T
    middles = zip(xs.tolist(), _smoothed(ys).tolist(), strict=True)
    cells = (Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2) for x, y in middles)
    return BoxRow(tuple(cells), min(1.0, max(0.1, walls)))


def _smoothed(ys: Floats) -> Floats:
    """The curve of the page, without the boxes whose floor a letter hides."""
    if len(ys) < 4:
        return np.full(len(ys), np.median(ys))
    places, weights = np.arange(len(ys)), np.ones(len(ys))
    for _ in range(3):
        fitted = np.polyval(np.polyfit(places, ys, 1 + min(2, len(ys) // 12), w=weights), places)
        weights = 1 / (0.3 + abs(ys - fitted))
    return fitted
