"""Find rows of character boxes, and tick boxes, with no template: like boxes stand evenly on one floor."""

from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np

from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.segment.cells import BoxRow
from legalocr_plugin.segment.clean import rescaled
from legalocr_plugin.segment.edges import FAINTEST_EDGE
from legalocr_plugin.segment.floors import BELOW, LARGEST_BOX, SHORTEST_WALL, SMALLEST_BOX, Floor, floors_of

FIRST_TRIES = 3  # at growing a row, on any floor; a long one gets more
HEIGHTS = 0.6, 2.0  # of a box, in its widths
WIDEST_SPACING = 0.45  # between separate boxes, in their widths
NARROWEST_BOX = 19  # that a letter can be written in
FEWEST_TEETH, THICKEST_TOOTH = 4, 8  # fewer are letters on an underline
COMB_HEIGHT = 1.25  # in widths: the room that people take above a comb
LARGEST_TICK_BOX, THICKEST_RULE = 75, 6


class Cell(NamedTuple):
    left: int
    right: int
    walls: int  # the height of the lower
    height: int  # of its ceiling, or 0

    @property
    def width(self) -> int:
        return self.right - self.left


def box_rows(ink: Ink, scale: float) -> list[BoxRow]:
    """`scale` takes the ink to its working size. A tick box is a row of one."""
    found = [row for floor in floors_of(rescaled(ink, 2 * scale)) for row in _rows_on(floor)]
    rows: list[BoxRow] = []
    for row in sorted(found, key=lambda row: (-len(row.cells) * (1 + (row.walls == 1)), -row.box.area)):
        if not any(row.box.overlap(other.box) > 0.25 * min(row.box.area, other.box.area) for other in rows):
            rows.append(row)
    return [BoxRow(tuple(cell.scaled(0.5 / scale) for cell in row.cells), row.walls) for row in rows]


def _rows_on(floor: Floor) -> Iterator[BoxRow]:
    """Grow a row from each likely box that no row has taken."""
    taken, tries = np.zeros(len(floor.ys), bool), FIRST_TRIES + len(floor.ys) // LARGEST_BOX
    comb_width = 0

    def free(cell: Cell) -> bool:
        return not taken[cell.left + 2 : cell.right - 2].any()

    for seed, pitch in _seeds(_cells(floor)):
        if not free(seed) or (pitch and (tries := tries - 1) < 0):
            continue
        row = [*[*_grown(floor, seed, -pitch)][::-1], seed, *_grown(floor, seed, pitch)] if pitch else [seed]
        if len(row := list(filter(free, row))) == 1:
            found = _is_tick_box(floor, seed)
        else:
            # Two teeth are a comb if they stand beside a longer one, as the day does beside the year.
            enough = seed.height or len(row) >= FEWEST_TEETH or abs(seed.width - comb_width) <= 2
            found = bool(enough) and _walls_stand_out(floor, row, seed)
        if found:
            comb_width = comb_width if seed.height else seed.width
            taken[row[0].left : row[-1].right] = True
            yield _placed(floor, row, seed)


def _cells(floor: Floor) -> list[Cell]:
    """Every pair of walls with a floor between them, and no third like them."""
    widths = floor.right_walls.xs - floor.left_walls.xs[:, None]
    first, second = np.nonzero((widths >= SMALLEST_BOX) & (widths <= LARGEST_BOX))
    lefts, rights = floor.left_walls.xs[first], floor.right_walls.xs[second]
    walls = np.minimum(floor.left_walls.heights[first], floor.right_walls.heights[second])
    heights = np.arange(len(floor.roofed))[:, None]
    possible = (heights >= np.maximum(SMALLEST_BOX, HEIGHTS[0] * (rights - lefts))) & (
        heights <= np.minimum(walls + 3, HEIGHTS[1] * (rights - lefts))
    )
    shares = floor.ceiling_shares(lefts, rights)
    # An edge shows at several heights; the middle one is true.
    middles = (np.roll(shares, 2, axis=0) + shares + np.roll(shares, -2, axis=0) - 0.005 * heights) * possible
    ceilings = middles.argmax(axis=0) * ((shares * possible).max(axis=0) > 0.85)
    xs, tops = floor.left_walls.xs[:, None], floor.left_walls.heights[:, None]
    parted = ((xs > lefts + SMALLEST_BOX) & (xs < rights - SMALLEST_BOX) & (abs(tops - walls) <= 2)).any(
        axis=0
    )
    table = np.stack([lefts, rights, walls, ceilings], axis=1)[
        (floor.floor_share(lefts, rights) > 0.85) & ~parted
    ]
    return [Cell(*cell) for cell in table.tolist()]


def _seeds(cells: list[Cell]) -> list[tuple[Cell, float]]:
    """Each box with the pitch of its like, or 0. The commonest come first, and a closed one counts double."""
    if not cells:
        return []
    lefts, rights, walls, heights = np.array(cells).T
    widths, gaps = rights - lefts, lefts - rights[:, None]
    alike = (abs(widths - widths[:, None]) <= 2 + widths // 30) & (abs(heights - heights[:, None]) <= 3)
    follows = (
        alike
        & (widths >= NARROWEST_BOX)
        & (gaps >= 0)
        & (gaps <= np.maximum(THICKEST_TOOTH, WIDEST_SPACING * widths))
    )
    pitches = lefts - lefts[:, None]
    followed = follows.any(axis=1)
    like, own = (alike & followed) * followed[:, None], pitches[np.arange(len(cells)), follows.argmax(axis=1)]
    like &= abs(own - own[:, None]) <= 2
    counts = like.sum(axis=1)
    pitch = like @ own / np.maximum(counts, 1)
    order = np.lexsort((widths, walls >= heights - 2, counts * (1 + (heights > 0))))[::-1]
    return [(cells[at], float(pitch[at])) for at in order.tolist() if followed[at] or heights[at]]


def _grown(floor: Floor, seed: Cell, pitch: float) -> Iterator[Cell]:
    """The boxes on one side of the seed. A letter may hide a wall or two, but the last box must have its own."""
    least = max(SHORTEST_WALL, 0.5 * seed.height)
    x, unwalled = float(seed.left), []
    while 8 <= (x := x + pitch) < len(floor.ys) - seed.width - 8 and len(unwalled) < 3:
        left, right = floor.left_walls.near(x, least), floor.right_walls.near(x + seed.width, least)
        x = median([x, left or x, right - seed.width if right else x])
        cell = seed._replace(left=round(x), right=round(x) + seed.width)
        ceiling = floor.ceiling_shares(cell.left, cell.right)[seed.height - 3 : seed.height + 2]
        blocked = np.mean(floor.risen[cell.left + 3 : cell.right - 3] >= seed.height) > 0.4
        if floor.floor_share(cell.left, cell.right) < 0.7 or (
            seed.height and (ceiling.max() < 0.7 or blocked)
        ):
            return
        unwalled.append(cell)
        far = cell.right if pitch > 0 else cell.left
        if floor.risen[far - 3 : far + 3].max() >= least:
            yield from unwalled
            unwalled = []


def _walls_stand_out(floor: Floor, row: list[Cell], seed: Cell) -> bool:
    """Lay the boxes over one another. Writing, print and grain then differ from box to box; the walls do not."""
    reach = seed.height or seed.walls
    columns = np.array([cell.left for cell in row])[:, None] + np.arange(-4, seed.width + 4)
    boxes = floor.band[BELOW + 2 : BELOW + reach - 1, columns.clip(0, len(floor.ys) - 1)]
    uprights = np.sort(boxes, axis=0)[len(boxes) // 4].astype(float)  # boxes x columns
    inside = np.sort(uprights[:, 7:-7], axis=None)
    paper, stray = inside[len(inside) // 3], inside[len(inside) * 2 // 3]
    walls = np.sort(np.append(uprights[:, :5].max(axis=1), uprights[:, -5:].max(axis=1))) - paper
    faint, usual = walls[len(walls) // 5], walls[len(walls) // 2]
    return bool(faint > max(0.7 * FAINTEST_EDGE, 0.35 * usual, 2 * (stray - paper)))


def _is_tick_box(floor: Floor, cell: Cell) -> bool:
    """A lone square of thin rules with four corners, which no letter is."""
    left, right, top = cell.left, cell.right, BELOW + cell.height
    square = 0.65 * cell.width < cell.height < 1.35 * cell.width and cell.width < LARGEST_TICK_BOX
    if not square or left < 12 or right + 12 > len(floor.ys):
        return False
    rules = floor.band[BELOW - 3 : BELOW].max(axis=0), floor.band[top - 1 : top + 3].max(axis=0)
    level = np.median(rules[0][left:right])
    level = min(level, np.median(rules[1][left:right]))
    cornered = all(rule[left - 1 : right + 1].min() > 0.5 * level for rule in rules)
    outside = floor.band[BELOW + 2 : top - 2, [left - THICKEST_RULE, right + THICKEST_RULE - 1]]
    thin = np.median(outside, axis=0).max() < min(0.6 * level, level - FAINTEST_EDGE)
    alone = max(floor.floor_share(left - 12, left - 6), floor.floor_share(right + 6, right + 12)) < 0.9
    return bool(cornered and thin and alone)


def _placed(floor: Floor, row: list[Cell], seed: Cell) -> BoxRow:
    middles = [(cell.left + cell.right) // 2 for cell in row]
    floors, ceilings = np.array([floor.edges(cell.left, cell.right, seed.height) for cell in row]).T
    if seed.height:
        height, walls = float(np.median(ceilings - floors)), 1.0
    else:
        teeth = median(
            int(floor.risen[cell.left - 3 : cell.left + 1].max(initial=SHORTEST_WALL)) for cell in row
        )
        height = min(max(teeth + 1, COMB_HEIGHT * seed.width), HEIGHTS[1] * seed.width)
        walls = min(0.99, teeth / height)
    bottoms = _smoothed(floor.ys[middles] - floors)
    return BoxRow(
        tuple(
            Box(floor.left + cell.left, bottom - height, floor.left + cell.right, bottom)
            for cell, bottom in zip(row, bottoms.tolist(), strict=True)
        ),
        walls,
    )


def _smoothed(ys: Floats) -> Floats:
    """The curve of the page, without the boxes whose floor a letter hides."""
    if len(ys) < 4:
        return np.full(len(ys), np.median(ys))
    places, weights = np.arange(len(ys)), np.ones(len(ys))
    for _ in range(3):
        fitted = np.polyval(np.polyfit(places, ys, 1 + min(2, len(ys) // 12), w=weights), places)
        weights = 1 / (0.3 + abs(ys - fitted))
    return fitted
