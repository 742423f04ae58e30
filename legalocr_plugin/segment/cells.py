"""Take the grid away from a row of character boxes, and give each box's writing as a tile."""

from dataclasses import dataclass
from statistics import fmean

import cv2
import numpy as np

from legalocr_plugin.geometry import Box, Indices
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.classifier import TILE
from legalocr_plugin.recognize.crop import resampled

# A row is resampled so that its boxes are HEIGHT high, with MARGIN around for strokes that leave them.
HEIGHT, MARGIN = 40, 12
INSET = 3  # the blur of a rule reaches this far into a box
LEAST_AREA = 9  # a full stop has more
FAINTEST_PEN, BLACK_RULE = 130, 140
SMALLEST_LETTER, LETTER_IN_TILE = 18, 24  # anything smaller stays small, so that a dot is still a dot
GRID_SHOWN = 0.2  # a trace of the grid tells the CNN a letter's size, and where a rule may hide a stroke


@dataclass(frozen=True)
class BoxRow:
    cells: tuple[Box, ...]  # the inside of each box, from left to right
    walls: float = 1.0  # how much of their height the walls reach: less than all in a comb

    @property
    def box(self) -> Box:
        return Box.around(self.cells)

    @property
    def height(self) -> float:
        return fmean(cell.height for cell in self.cells)

    def scaled(self, factor: float) -> "BoxRow":
        return BoxRow(tuple(cell.scaled(factor) for cell in self.cells), self.walls)


def cell_tiles(ink: Ink, row: BoxRow) -> tuple[Ink, Floats]:
    """A tile for each box, and the share of the box that is written on."""
    band, spans = _band(ink, row)
    writing = _without_grid(band, spans, row.walls)
    gain = 255 / max(int(writing[MARGIN + INSET : -MARGIN - INSET].max()), FAINTEST_PEN)
    writing = cv2.convertScaleAbs(writing, alpha=gain)
    owners = _owners(writing > 70, spans)
    grid = cv2.convertScaleAbs(band, alpha=GRID_SHOWN)
    tiles, shares = np.zeros((len(spans), TILE, TILE), np.uint8), np.zeros(len(spans))
    for at, (left, right) in enumerate(spans.tolist()):
        window = np.s_[:, max(0, left - 2 * MARGIN) : right + 2 * MARGIN]
        own = cv2.compare(owners[window], at + 1, cv2.CMP_EQ)
        if (area := cv2.countNonZero(own)) >= LEAST_AREA:
            shown = cv2.max(writing[window] & cv2.dilate(own, None), grid[window])
            tiles[at], shares[at] = _centred(shown, *cv2.boundingRect(own)), area / HEIGHT / (right - left)
    return tiles, shares


def _band(ink: Ink, row: BoxRow) -> tuple[Ink, Indices]:
    """The row, level and at the one size, and the first and last column of each box in it."""
    step, cells = row.height / HEIGHT, np.array(row.cells)
    spans = np.rint((cells[:, ::2] - cells[0, 0]) / step).astype(int) + MARGIN
    xs = cells[0, 0] + (np.arange(spans[-1, 1] + MARGIN) + 0.5 - MARGIN) * step - 0.5
    floor = np.interp(xs, cells[:, ::2].mean(axis=1), cells[:, 3])
    return resampled(ink, xs, floor, (np.arange(-MARGIN - HEIGHT, MARGIN) + 0.5) * step - 0.5), spans


def _without_grid(band: Ink, spans: Indices, walls: float) -> Ink:
    """A rule is what stays the same along a row or down a column; a pen is darker, or somewhere else."""
    floor, inside = MARGIN + HEIGHT, np.zeros(band.shape[1], bool)
    for left, right in spans.tolist():
        inside[left + INSET : right - INSET] = True
    rules = _usual(band[:, inside], 0.6)
    rules[MARGIN + INSET : floor - INSET] = shading = np.median(rules[MARGIN + INSET : floor - INSET])
    wall_top = floor - round(walls * HEIGHT)
    uprights = np.where(inside, np.uint8(shading), _usual(band[wall_top:floor].T, 0.45))
    grid = np.repeat(rules[:, None], band.shape[1], axis=1)
    walled = grid[wall_top - 2 if walls < 1 else 0 :]
    np.maximum(walled, uprights, out=walled)
    grid = cv2.convertScaleAbs(cv2.dilate(grid, None), alpha=1.15, beta=8)
    writing = cv2.divide(cv2.subtract(band, grid), cv2.max(255 - grid, 90), scale=255)
    # A black rule hides what crosses it: join the stroke's two sides.
    joined = (
        cv2.morphologyEx(writing, cv2.MORPH_CLOSE, np.ones(shape, np.uint8)) for shape in ((9, 1), (1, 9))
    )
    return np.where(grid > BLACK_RULE, cv2.min(band, cv2.max(*joined)), writing)


def _usual(rows: Ink, share: float) -> Ink:
    """Of each row, the level that this share of it stays under."""
    return np.sort(rows, axis=1, kind="stable")[:, int(share * rows.shape[1])]


def _owners(written: Indices, spans: Indices) -> Ink:
    """Each pixel's box, from 1. A stroke belongs whole to the box that holds most of it."""
    count, strokes = cv2.connectedComponents(written.view(np.uint8))
    rows, columns = np.nonzero(written)
    stroke = strokes[rows, columns]
    nearest = np.searchsorted((spans[1:, 0] + spans[:-1, 1]) / 2, columns)
    inside = (abs(rows + 0.5 - MARGIN - HEIGHT / 2) < HEIGHT / 2) & (columns >= spans[nearest, 0])
    inside &= columns < spans[nearest, 1]
    held = np.bincount(stroke * len(spans) + nearest, inside, count * len(spans)).reshape(count, -1)
    # Letters that touch across a wall are parted at the wall.
    shared = held[stroke, nearest] > 0.4 * held.max(axis=1)[stroke]
    owner = np.where(shared, nearest, held.argmax(axis=1)[stroke]) + 1
    intruding = held.sum(axis=1) < 0.4 * np.bincount(stroke, minlength=count)
    owners = np.zeros(written.shape, np.int16)
    owners[rows, columns] = owner * ~intruding[stroke]
    return owners


def _centred(ink: Ink, left: int, top: int, width: int, height: int) -> Ink:
    side = round(max(width, height, SMALLEST_LETTER) * TILE / LETTER_IN_TILE)
    move = np.array([[1, 0, (side - width) // 2 - left], [0, 1, (side - height) // 2 - top]], float)
    square = cv2.warpAffine(ink, move, (side, side), flags=cv2.INTER_NEAREST)
    return cv2.resize(square, (TILE, TILE), interpolation=cv2.INTER_AREA if side > 44 else cv2.INTER_LINEAR)
