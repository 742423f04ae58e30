"""Find the lines of a view: a small CNN marks their cores, and OpenCV traces them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from statistics import fmean, median

import cv2
import numpy as np

from legalocr_plugin.geometry import Box, weighted_median
from legalocr_plugin.models import model_file
from legalocr_plugin.network import Network
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.segment import marks
from legalocr_plugin.segment.clean import rescaled

# Pages of nearly one size become one size, for which the network is then ready.
MARGIN, SIZE_STEP = 6, 32
REACH = 112  # pixels above and below that bear on a mark
FAINTEST_INK = 48
# The rest are in cap heights.
END_MARGIN = 0.55  # of paper kept at each end of a line
KNOT_SPACING = 7  # follows a curled page, but not a single raised letter
JOINING_GAP = 2.2  # between pieces' second columns: any closer, and each would read the other's edge


@dataclass(frozen=True)
class Trace:
    """Where one line lies."""

    baseline: Floats  # points x, y from left to right
    cap_height: float

    @cached_property
    def length(self) -> float:
        return float(self.baseline[-1, 0] - self.baseline[0, 0])

    @property
    def angle(self) -> float:
        return math.degrees(math.atan2(self.baseline[-1, 1] - self.baseline[0, 1], self.length))

    @cached_property
    def box(self) -> Box:
        xs, ys = self.baseline.T.tolist()
        return Box(xs[0], min(ys) - self.cap_height, xs[-1], max(ys))

    def scaled(self, factor: float) -> "Trace":
        return Trace(self.baseline * factor, self.cap_height * factor)


@dataclass(frozen=True)
class Found:
    traces: list[Trace]
    sideways: list[Box]  # regions whose lines run up or down
    mostly_sideways: bool
    small: Ink  # what the network looked at

    @cached_property
    def skew(self) -> float:
        long = [trace for trace in self.traces if trace.length > KNOT_SPACING * trace.cap_height]
        return weighted_median((t.angle for t in long), (t.length for t in long)) if long else 0.0

    @cached_property
    def cap_height(self) -> float:
        return weighted_median(
            (t.cap_height for t in self.traces), (t.length / t.cap_height for t in self.traces)
        )


@cache
def _finder() -> Network:
    return Network(model_file("finder", "finder.tflite"))


def find_lines(ink: Ink, scale: float, least_cap: float = 1) -> Found:
    """Look at the ink at `scale` of its size; the results, and `least_cap`, are in its own pixels."""
    small = rescaled(ink, scale)
    if small.max() < FAINTEST_INK:
        return Found([], [], False, small)
    cells = _in_halves(
        np.pad(small, [(MARGIN, MARGIN + -(side + 2 * MARGIN) % SIZE_STEP) for side in small.shape])
    )
    by_row = cells.reshape(*cells.shape[:2], marks.ROWS_PER_CELL, marks.MARKS).swapaxes(1, 2)
    return _traced(by_row.reshape(-1, cells.shape[1], marks.MARKS), scale, small, least_cap)


def _in_halves(image: Ink) -> Floats:
    """The finder's cells, from an upper and a lower half: its memory grows with what it sees at once."""
    if len(image) < 8 * REACH:
        return _finder()(image)
    half = len(image) // 2
    rows = half // marks.CELL
    return np.concatenate([_finder()(image[: half + REACH])[:rows], _finder()(image[half - REACH :])[-rows:]])


def _traced(marked: Floats, scale: float, small: Ink, least_cap: float) -> Found:
    """Lines from marks (rows x columns x MARKS) of the scaled page."""
    least_size = marks.SIZE_GAIN * math.log(least_cap * scale / marks.USUAL_CAP_HEIGHT)
    core = (marked[..., marks.CORE] > -0.3) & (marked[..., marks.SIZE] > least_size)
    sideways = marked[..., marks.SIDEWAYS] > 0
    pieces = [
        np.subtract(part, [MARGIN, MARGIN, 0]) / scale
        for piece in _pieces(core, marked)
        for part in _by_size(piece)
    ]
    regions = [
        box.moved(np.array([[marks.CELL, 0, -MARGIN], [0, marks.ROW, -MARGIN]]) / scale)
        for box in _regions(sideways)
    ]
    # A core is half as thick as a sideways mark.
    return Found(
        [_fitted(piece) for piece in _joined(pieces)], regions, bool(sideways.sum() > 2 * core.sum()), small
    )


def _pieces(core: Ink, marked: Floats) -> list[Floats]:
    """For each connected core, a row for each of its columns: x, the baseline's y, and the cap height."""
    _, labels = cv2.connectedComponents(core.view(np.uint8), connectivity=4)
    rows, columns = np.divmod(np.flatnonzero(core), core.shape[1])
    if not len(rows):
        return []
    found = marked[rows, columns]
    caps = marks.USUAL_CAP_HEIGHT * np.exp(found[:, marks.SIZE] / marks.SIZE_GAIN)
    baselines = (rows + 0.5) * marks.ROW + caps * (found[:, marks.RISE] / marks.RISE_GAIN + 0.5)
    sureness = 1 / (1 + np.exp(-found[:, marks.CORE]))
    keys, group = np.unique(
        labels[rows, columns].astype(np.int64) * core.shape[1] + columns, return_inverse=True
    )
    mass = np.bincount(group, sureness)
    means = [np.bincount(group, values * sureness) / mass for values in (baselines, caps)]
    table = np.stack([(keys % core.shape[1] + 0.5) * marks.CELL, *means], axis=1)
    starts = np.flatnonzero(np.diff(keys // core.shape[1])) + 1
    # The core of one narrow letter covers a sixth of a square cap height; less is a speck.
    return [
        piece
        for piece, masses in zip(np.split(table, starts), np.split(mass, starts), strict=True)
        if masses.sum() * marks.CELL * marks.ROW > 0.12 * piece[0, 2] ** 2
    ]


def _by_size(piece: Floats) -> list[Floats]:
    """Part a title from the small print that stands beside it."""
    if len(piece) < 12 or piece[:, 2].max() < 1.65 * piece[:, 2].min():
        return [piece]
    sizes = np.log(piece[:, 2])
    before = np.arange(1, len(sizes))
    step = abs(np.cumsum(sizes - sizes.mean())[:-1]) * len(sizes) / (before * (len(sizes) - before))
    at = int(np.argmax(step * np.sqrt(before * (len(sizes) - before))))
    if step[at] < 0.45 or not 4 <= at < len(sizes) - 5:
        return [piece]
    return [*_by_size(piece[: at + 1]), *_by_size(piece[at + 1 :])]


def _joined(pieces: Sequence[Floats]) -> list[Floats]:
    """Mend lines that the marks broke."""
    lines: list[list[Floats]] = []
    ends: list[list[float]] = []  # near the right end of each line: x, y and cap height
    for piece in sorted(pieces, key=lambda piece: piece[0, 0]):
        x, y, cap = piece[min(1, len(piece) - 1)].tolist()
        fits = (
            at
            for at, (end_x, end_y, end_cap) in enumerate(ends)
            if abs(end_y - y) < 0.35 * cap
            and 0 < x - end_x < JOINING_GAP * cap
            and abs(end_cap - cap) < 0.3 * cap
        )
        if (at := next(fits, len(lines))) == len(lines):
            lines.append([])
        lines[at].append(piece)
        ends[at : at + 1] = [piece[max(0, len(piece) - 2)].tolist()]
    return [np.concatenate(line) for line in lines]


def _fitted(piece: Floats) -> Trace:
    xs, ys, caps = piece.T.tolist()
    cap = median(caps)
    left, right = xs[0] - END_MARGIN * cap, xs[-1] + END_MARGIN * cap
    count = min(len(xs), round((right - left) / (KNOT_SPACING * cap) + 0.6))
    knots = [
        (fmean(xs[a:b]), fmean(ys[a:b])) for a, b in pairwise(n * len(xs) // count for n in range(count + 1))
    ]
    (x0, y0), (x1, y1) = knots[0], knots[-1]
    slope = (y1 - y0) / (x1 - x0) if x1 > x0 else 0
    return Trace(
        np.array([(left, y0 + slope * (left - x0)), *knots, (right, y1 + slope * (right - x1))]), cap
    )


def _regions(sideways: Ink) -> list[Box]:
    """Boxes, in cells, around groups of sideways lines."""
    if not sideways.any():
        return []
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(sideways.view(np.uint8), np.ones((21, 7), np.uint8))
    )
    marked = np.bincount(labels[sideways], minlength=count)
    return [
        Box(x, y, x + w, y + h)
        for (x, y, w, h, _), cells in zip(stats.tolist(), marked, strict=True)
        if cells > 20
    ]
