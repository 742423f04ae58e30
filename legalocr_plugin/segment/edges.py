"""The inner edges of boxes. Unlike rules, these are the same for thin, thick, double and tinted grids."""

import cv2
import numpy as np

from legalocr_plugin.pixels import Ink

FAINTEST_EDGE = 12  # of 255
UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)

# In pixels of the page at its working size.
CORNER_FLOOR, CORNER_WALL = 9, 3
PITCHES = 10, 70
MOST_CORNERS = 6000  # any more are a photograph


def step(ink: Ink, towards: tuple[int, int], reach: int) -> Ink:
    """How much more ink lies just `towards` each pixel's top left corner than on the other side of it."""
    padded = cv2.copyMakeBorder(ink, reach, reach, reach, reach, cv2.BORDER_REPLICATE)

    def moved(sign: int) -> Ink:
        down, right = (reach + (reach - 1 if sign * way > 0 else sign * way * reach) for way in towards)
        return padded[down : down + ink.shape[0], right : right + ink.shape[1]]

    return cv2.subtract(moved(1), moved(-1))


def may_have_boxes(small: Ink) -> bool:
    """Three evenly spaced corners stand on one floor. Every page is asked this, so it has to cost little."""
    floors = (
        cv2.compare(cv2.subtract(small[2:, 1:-1], small[:-2, 1:-1]), FAINTEST_EDGE, cv2.CMP_GT)
        if min(small.shape) > 2
        else None
    )
    if floors is None:
        return False
    walls = cv2.compare(cv2.subtract(small[1:-1, :-2], small[1:-1, 2:]), FAINTEST_EDGE, cv2.CMP_GT)
    long = cv2.erode(floors, np.ones((1, CORNER_FLOOR), np.uint8), anchor=(0, 0), borderValue=0)
    high = cv2.erode(walls, np.ones((CORNER_WALL, 1), np.uint8), anchor=(0, CORNER_WALL - 1), borderValue=0)
    corners = cv2.findNonZero(cv2.bitwise_and(long[2:, 2:], high[:-2, :-2])) if min(long.shape) > 2 else None
    if corners is None or len(corners) > MOST_CORNERS:
        return False
    xs, ys = corners.reshape(-1, 2).T
    near = np.zeros((small.shape[0], small.shape[1] + 2 * PITCHES[1]), np.uint8)
    for down in range(3):
        near[ys + down, xs] = 1
    pitches = np.arange(*PITCHES)
    second, third = (near[ys[:, None] + 1, xs[:, None] + count * pitches] for count in (1, 2))
    for at, pitch in np.argwhere(second & third).tolist():
        x, y, length = xs[at], ys[at] + 2, 3 * pitches[pitch]
        floored = floors[max(0, y - 1) : y + 2, x : x + length].any(axis=0).sum() > 0.65 * length
        # Letters on an underline make corners too, but leave little paper between them.
        above = small[max(0, y - 4) : y - 1, x : x + length]
        if floored and np.mean(above > above.min() + 40) < 0.3:
            return True
    return False
