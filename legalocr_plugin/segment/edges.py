"""A cheap look for a form's boxes, which spares ordinary pages the box finder."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from legalocr_plugin.geometry import Box, Indices, shift
from legalocr_plugin.pixels import Ink

FAINTEST_EDGE = 12  # of 255

# In pixels of the page at its working size.
SHORTEST_FLOOR, WALL = 9, 3
PITCHES = range(11, 70)
MOST_FLOORS, MOST_RUNS = 8, 12  # that are looked at more closely
MOST_WALLS = 6  # in three boxes, with the double ones of separate boxes and the strokes of letters


def likely_boxes(small: Ink, printed: Iterable[Box]) -> Iterator[Box]:
    """Runs of three boxes: places where four even walls stand on a floor, the likeliest first."""
    if min(small.shape) < 2 * SHORTEST_FLOOR:
        return
    under = cv2.subtract(small[WALL + 2 :], small[WALL:-2])
    floors = cv2.erode(under, np.ones((1, SHORTEST_FLOOR), np.uint8), anchor=(0, 0), borderValue=0)
    floors = cv2.compare(floors, FAINTEST_EDGE, cv2.CMP_GT)
    for box in printed:  # underlined letters stand on a floor too
        floors[box.moved(shift(0, -WALL - 1)).pixels] = 0
    rows = np.flatnonzero(cv2.reduce(floors, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S) > 255 * SHORTEST_FLOOR)
    if not len(rows):
        return
    standing = np.minimum.reduce([small[rows + up] for up in range(WALL + 1)])
    padded = cv2.copyMakeBorder(standing, 0, 0, 2, 1, cv2.BORDER_REPLICATE)
    faces = cv2.subtract(padded[:, :-3], padded[:, 3:]) > FAINTEST_EDGE  # a wall's right side
    back = np.ones((1, SHORTEST_FLOOR), np.uint8)
    floored = cv2.dilate(floors[rows] | floors[rows - 1], back, anchor=(SHORTEST_FLOOR - 1, 0)) > 0
    runs = _even_walls(faces & ~np.roll(faces, -1, axis=1), floored)
    for row in np.argsort(-np.bincount(runs[:, 0]))[:MOST_FLOORS].tolist():
        y = rows[row] + WALL + 1
        for _, left, right in runs[runs[:, 0] == row][:MOST_RUNS].tolist():
            if _is_even(small[y : y + 3, left:right].max(axis=0), standing[row, left:right]):
                yield Box(left, y - (right - left) / 3, right, y)
                break


def _even_walls(walls: Indices, floored: Indices) -> Indices:
    """The row, left and right of each run of three boxes."""
    rows, lefts = np.nonzero(walls[:, :-3] & floored[:, 3:])
    near = cv2.dilate(
        np.pad(walls, [(0, 0), (0, 3 * PITCHES.stop)]).view(np.uint8), np.ones((1, 3), np.uint8)
    )
    ends = [lefts[:, None] + count * np.array(PITCHES) for count in (1, 2, 3)]
    at, pitch = np.nonzero(np.minimum.reduce([near[rows[:, None], end] for end in ends]))
    runs = np.stack([rows[at], lefts[at], ends[-1][at, pitch]], axis=1)
    rows, lefts, rights = (runs := runs[runs[:, 2] < walls.shape[1]]).T
    totals = np.cumsum([walls, floored], axis=2, dtype=np.int16)
    wall_count, floor_length = totals[:, rows, rights] - totals[:, rows, lefts]
    return runs[(wall_count <= MOST_WALLS) & (floor_length > 0.5 * (rights - lefts))]


def _is_even(floor: Ink, standing: Ink) -> bool:
    """A rule is as dark all along, and its walls are alike. The tops of letters and their stems are not."""
    level, walls = np.median(floor), standing.reshape(3, -1)[:, -4:].max(axis=1) - standing.min()
    return bool(np.mean(floor > 0.6 * level) > 0.8 and walls.min() > max(0.15 * level, 0.3 * walls.max()))
