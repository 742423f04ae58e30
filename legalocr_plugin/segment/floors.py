"""A floor is a level edge with ink below it, on which boxes may stand. This measures what does."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from legalocr_plugin.geometry import Indices
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.crop import resampled
from legalocr_plugin.segment.edges import DOWN, FAINTEST_EDGE, LEFT, RIGHT, UP, step

# In pixels at twice the working size: 8 to a millimetre.
SMALLEST_BOX, LARGEST_BOX = 14, 120
SHORTEST_WALL, CORNER = 7, 2  # a corner may be round
WIDEST_GAP = 31  # in a floor: between separate boxes, or under a letter
KNOT_SPACING, END_MARGIN, BELOW = 150, 14, 6
PEN = 70  # ink this dark may hide the edge of any rule


@dataclass(frozen=True)
class Walls:
    xs: Indices  # where the wall meets the inside of its box
    heights: Indices

    def near(self, x: float, least_height: float) -> int | None:
        misses = np.where(self.heights >= least_height, abs(self.xs - x), np.inf)
        return int(self.xs[misses.argmin()]) if misses.min() <= 3.5 else None


@dataclass(frozen=True)
class Floor:
    """Columns count from `left`, and heights from the floor up."""

    left: int
    ys: Floats  # in the image, for each column
    band: Ink  # upside down, so that row BELOW + h is at height h
    risen: Indices  # how high the ink stands in each column
    left_walls: Walls
    right_walls: Walls
    floored: Floats  # up to each column, how many show the floor
    roofed: Floats  # the same for a ceiling, in a row for each height

    def floor_share(self, left: Indices | int, right: Indices | int) -> Floats:
        return np.asarray((self.floored[right] - self.floored[left]) / (right - left))

    def ceiling_shares(self, left: Indices | int, right: Indices | int) -> Floats:
        return np.asarray((self.roofed[:, right] - self.roofed[:, left]) / (right - left))

    def edges(self, left: int, right: int, height: int) -> tuple[float, float]:
        """The heights of a box's floor and ceiling, to a fraction of a pixel."""
        profile = self.band[:, left + 2 : right - 2].mean(axis=1)
        rises = np.diff(profile, prepend=profile[0])
        return _steepest(-rises, BELOW) - BELOW, _steepest(rises, BELOW + height) - BELOW


def floors_of(ink: Ink) -> Iterator[Floor]:
    smooth, edges = cv2.blur(ink, (5, 1)), np.zeros_like(ink)
    # Separate boxes have short floors; a long pale one shows only once the letters on it are gone.
    for length in (SMALLEST_BOX + 1, 3 * SMALLEST_BOX + 1):
        rules = cv2.morphologyEx(smooth, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
        edges |= cv2.compare(step(rules, DOWN, 2), FAINTEST_EDGE, cv2.CMP_GT)
    level = cv2.morphologyEx(edges, cv2.MORPH_OPEN, np.ones((1, SMALLEST_BOX - 1), np.uint8))
    # The feet of letters would lead a floor astray, but they do not keep to one row as it does.
    support = cv2.blur(level, (KNOT_SPACING, 1))
    level &= cv2.compare(
        support, cv2.convertScaleAbs(cv2.dilate(support, np.ones((13, 1), np.uint8)), alpha=0.6), cv2.CMP_GE
    )
    joined = cv2.morphologyEx(level, cv2.MORPH_CLOSE, np.ones((1, WIDEST_GAP), np.uint8))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(joined, connectivity=4)
    for label, (left, top, width, height, area) in enumerate(stats[1:].tolist(), 1):
        if area < 1.5 * SMALLEST_BOX or height > 10 + width / 10:
            continue
        xs, ys = np.nonzero((labels[top : top + height, left : left + width] == label).T)
        if not _is_rule(smooth[np.minimum(ys + top + 1, len(ink) - 1), xs + left], xs):
            continue
        parts = np.array_split(np.stack([xs + left, ys + top], axis=1), 1 + width // KNOT_SPACING)
        knots = np.array([(part[:, 0].mean(), np.median(part[:, 1])) for part in parts])
        columns = np.arange(
            left - (margin := END_MARGIN + min(width // 2, LARGEST_BOX)), left + width + margin
        )
        if floor := _measured(ink, columns, np.interp(columns, *knots.T).round()):
            yield floor


def _is_rule(under: Ink, xs: Indices) -> bool:
    """A rule is about as dark all along; the tops of a word's letters are not."""
    darkest = np.sort(np.maximum.reduceat(under, np.flatnonzero(np.diff(xs, prepend=-1))))
    return bool(
        darkest[len(darkest) // 6] > 0.6 * darkest[len(darkest) // 2]
        and len(darkest) > 0.4 * (xs[-1] - xs[0])
    )


def _measured(ink: Ink, columns: Indices, ys: Floats) -> Floor | None:
    rows = np.arange(-min(LARGEST_BOX, 2 * len(columns)) - BELOW, BELOW, dtype=float)
    band = cv2.flip(resampled(ink, columns.astype(float), ys, rows), 0)
    standing = _standing(band)
    underfoot = band[BELOW - 3 : BELOW].max(axis=0)
    rule = np.median(underfoot[len(columns) // 3 : -len(columns) // 3])
    left_walls, right_walls = _inward(_walls(standing, LEFT), _walls(standing, RIGHT), underfoot < 0.7 * rule)
    if not len(left_walls.xs) or not len(right_walls.xs):
        return None
    level = cv2.blur(band, (5, 1))
    inked = float(np.clip(0.6 * rule, FAINTEST_EDGE, PEN))
    floored, roofed = _shown(level[: 2 * BELOW], UP, inked)[BELOW], _shown(level, DOWN, inked)[BELOW:-BELOW]
    risen = (standing > inked).sum(axis=0) + CORNER
    return Floor(int(columns[0]), ys, band, risen, left_walls, right_walls, floored, roofed)


def _shown(level: Ink, towards: tuple[int, int], inked: float) -> Floats:
    """Running totals along each row of the columns that show an edge. Mere ink, which may hide one, counts for most."""
    thick = np.ones((3, 1), np.uint8)
    edge, hidden = (
        cv2.dilate(step(level, towards, 2), thick) > FAINTEST_EDGE,
        cv2.dilate(level, thick) > inked,
    )
    shown = np.maximum(edge, np.float32(0.75) * hidden)
    return np.cumsum(cv2.copyMakeBorder(shown, 0, 0, 1, 0, cv2.BORDER_CONSTANT), axis=1)


def _standing(band: Ink) -> Ink:
    """The ink that rises unbroken from the floor. Writing only adds ink, so every wall stays, but few letters."""
    mended = cv2.morphologyEx(band[BELOW + CORNER :], cv2.MORPH_CLOSE, np.ones((5, 1), np.uint8))
    return np.minimum.accumulate(cv2.blur(mended, (1, 3)), axis=0)


def _walls(standing: Ink, side: tuple[int, int]) -> Walls:
    steps = step(standing, side, 2)
    edge = steps > FAINTEST_EDGE
    heights = (edge * np.arange(CORNER + 1, CORNER + 1 + len(edge), dtype=np.uint8)[:, None]).max(axis=0)
    strength = cv2.GaussianBlur((np.sqrt(steps, dtype=np.float32) * edge).sum(axis=0)[None], (3, 1), 0.7)
    peaks = (strength == cv2.dilate(strength, np.ones((1, 5), np.uint8)))[0]
    heights = cv2.dilate(heights[None], np.ones((1, 3), np.uint8))[0].astype(int)
    xs = np.flatnonzero(peaks & (heights >= SHORTEST_WALL))
    return Walls(xs, heights[xs])


def _inward(left: Walls, right: Walls, floorless: Indices) -> tuple[Walls, Walls]:
    """Without the two sides of each slit between separate boxes."""
    apart = right.xs - left.xs[:, None]
    slits = (apart > 0) & (apart < SMALLEST_BOX) & floorless[left.xs[:, None] + apart // 2]
    lefts, rights = ~slits.any(axis=1), ~slits.any(axis=0)
    return Walls(left.xs[lefts], left.heights[lefts]), Walls(right.xs[rights], right.heights[rights])


def _steepest(rises: Floats, near: int) -> float:
    weights = np.maximum(rises[near - 3 : near + 4], 0) ** 2 + 1e-3
    return float(near - 3 + weights @ np.arange(len(weights)) / weights.sum())
