"""Batches for the box finder: tiles of invented forms, with the marks that it should make."""

import string
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.segment import box_marks as marks
from legalocr_plugin.segment.cells import BoxRow
from legalocr_plugin.training import clutter, wear
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT
from legalocr_plugin.training.grids import Grid, patchy
from legalocr_plugin.training.hands import Hands
from legalocr_plugin.training.page_samples import render_tile, worn_line
from legalocr_plugin.training.script import Script
from legalocr_plugin.training.sheets import SHORT_LINES
from legalocr_plugin.training.typeset import SetLine, paste_around, set_line

TILE = 160
FINER = 2  # a form is drawn this much larger, so that its rules fall between pixels
MASTER = FINER * TILE
WRITTEN_HEIGHT = 30


class FormSheet:
    """Lines of fields, labels and all that only looks like boxes."""

    def __init__(self, lines: Sequence[SetLine], title: SetLine, letters: Sequence[Ink], rng: Random) -> None:
        self.grid, self.ink = np.zeros((2, MASTER, MASTER), np.uint8)
        self.rows: list[BoxRow] = []
        self._lines, self._title, self._letters, self._rng = lines, title, letters, rng
        height = round(FINER * min(56, max(12, marks.USUAL_SIZE * rng.lognormvariate(0, 0.3))))
        self._style, self._cap = Grid.draw(height, rng), rng.uniform(10, 22)
        self._size, self._stray = rng.uniform(0.4, 0.95), rng.uniform(0.02, 0.1)

    def fill(self) -> None:
        rng, style = self._rng, self._style
        kinds = self._boxes, self._tick_box, self._label, self._blank, self._table, self._heading
        top, spacing = -rng.randrange(style.height), rng.choice((0, 0.15, 0.3, 0.3, 0.6, 1.5))
        seed = rng.random()
        while top < MASTER:
            seed = seed if rng.random() < 0.4 else rng.random()  # lines often begin alike
            line = Random(seed)
            left = line.randint(-80, 80)
            while left < MASTER:
                left = line.choices(kinds, (5, 2.5, 4, 1, 0.8, 0.3))[0](left, top, line)
                left += round(style.height * line.uniform(0.2, 1.0))
            top += style.height + style.rule + round(style.height * spacing * rng.uniform(0.5, 1.5))

    def _boxes(self, left: int, top: int, line: Random) -> int:
        row = self._style.print_row(self.grid, left, top, line.choice((2, 2, 3, 4, 6, 8, 12)))
        self.rows.append(row)
        filled, typed = self._rng.choice((0, 0.5, 1, 1)), self._rng.random() < 0.1
        for cell in row.cells:
            if self._rng.random() >= filled:
                continue
            if typed:
                self._print(cell.grown(-0.15 * cell.width), 0.5 * cell.height)
            else:
                self._write(cell, self._rng.choice(self._letters), self._size)
        return self._next_group(row.box, line) if line.random() < 0.25 else round(row.box.right)

    def _next_group(self, last: Box, line: Random) -> int:
        """As in a date, a stroke may stand between two groups, in a gap as wide as a box."""
        gap = last._replace(left=last.right, right=last.right + self._style.width * line.uniform(0.7, 1.3))
        reach = gap.height * np.array(line.choice(((0.08, -0.22), (0.14, -0.35), (0.13, 0))))
        cv2.line(self.ink, *np.add(gap.centre, [-reach, reach]).astype(int), 255, line.randint(1, 3))
        return self._boxes(round(gap.right), round(gap.top), line)

    def _tick_box(self, left: int, top: int, line: Random) -> int:
        side = max(FINER * 10, min(FINER * 34, round(self._style.height * line.uniform(0.55, 1.05))))
        width = round(side * line.uniform(0.9, 1.2))
        square = replace(self._style, width=width, height=side, pitch=side + 12, walls=1.0)
        self.rows.append(row := square.print_row(self.grid, left, top + (self._style.height - side) // 2, 1))
        if self._rng.random() < 0.6:
            self._write(row.box, self._rng.choice(self._letters[:6]), self._rng.uniform(0.6, 1.4))
        return self._label(round(row.box.right + line.uniform(4, 20)), top, line)

    def _label(self, left: int, top: int, line: Random) -> int:
        room = Box(left, top, left + line.randint(20, 160), top + self._style.height)
        if room.height > 2.3 * self._cap and line.random() < 0.4:
            self._print(room._replace(bottom=room.centre[1]), self._cap)
            room = room._replace(top=room.centre[1])
        if line.random() < 0.3:  # the capitals of a title are as square as a tick box
            self._print(room, room.height * line.uniform(0.4, 0.85), self._title)
        else:
            self._print(room, min(0.8 * room.height, self._cap))
        return round(room.right)

    def _blank(self, left: int, top: int, line: Random) -> int:
        """One long box, or a line to write on."""
        box = self._frame(left, top, line, line.choice((1.0, 0.0)))
        pitch = self._size * box.height * line.uniform(0.6, 1.1)
        for x in np.arange(box.left, box.right - pitch, pitch).tolist():
            self._write(box._replace(left=x, right=x + pitch), self._rng.choice(self._letters), self._size)
        return round(box.right)

    def _table(self, left: int, top: int, line: Random) -> int:
        for _ in range(line.randint(2, 4)):
            box = self._frame(left, top, line, 1.0)
            if self._rng.random() < 0.8:
                self._print(box.grown(-self._rng.uniform(1, 8)), min(self._cap, 0.7 * box.height))
            left = round(box.right) + self._style.rule
        return left

    def _heading(self, left: int, top: int, line: Random) -> int:
        """Light letters in a dark band."""
        band = Box(left, top, left + line.randint(100, 400), top + self._style.height)
        self._print(band, 0.6 * band.height)
        self.grid[band.pixels] = cv2.convertScaleAbs(255 - self.ink, alpha=line.uniform(0.3, 1))[band.pixels]
        self.ink[band.pixels] = 0
        return round(band.right)

    def _frame(self, left: int, top: int, line: Random, walls: float) -> Box:
        width = round(self._style.height * line.uniform(1.8, 5))
        return (
            replace(self._style, width=width, pitch=width + 4, walls=walls)
            .print_row(self.grid, left, top, 1)
            .box
        )

    def _print(self, room: Box, cap: float, source: SetLine | None = None) -> None:
        scale, source = cap / MASTER_CAP_HEIGHT, source or self._rng.choice(self._lines)
        across = scale * self._rng.uniform(0.7, 1.1)
        start = self._rng.choice(source.spans[: 1 + len(source.spans) // 2])[0]
        words = source.ink[8:-8, start : start + max(8, round(room.width / across))]
        paste_around(self.ink, cv2.resize(words, None, fx=across, fy=scale), *room.centre)

    def _write(self, cell: Box, letter: Ink, size: float) -> None:
        scale = size * cell.height / WRITTEN_HEIGHT
        x, y = (middle + self._rng.gauss(0, self._stray * cell.height) for middle in cell.centre)
        paste_around(self.ink, cv2.resize(letter, None, fx=scale, fy=scale), x, y)


def form_batch(script: Script, hands: Hands, tiles: int, rng: Random) -> tuple[Ink, Floats]:
    lines = [worn_line(script, n < SHORT_LINES, rng) for n in range(SHORT_LINES + 3)]
    written = ["✓", "✓", "✓", "✓", "X", "X", *rng.choices(string.digits + string.ascii_uppercase, k=18)]
    letters = [hands.write(letter, WRITTEN_HEIGHT, rng.choice((1, 2, 3)), rng) for letter in written]
    title = set_line(
        ["".join(rng.choices("BDEEFHHILMNOPRTU", k=7)) for _ in range(6)], script.faces, 1200, rng
    )
    title = replace(
        title, ink=cv2.dilate(title.ink, np.ones((rng.randint(1, 3), rng.randint(1, 4)), np.uint8))
    )
    samples = [_form_tile(FormSheet(lines, title, letters, rng), rng) for _ in range(tiles - 1)]
    ordinary = cv2.resize(render_tile(lines, rng)[0], None, fx=marks.ZOOM, fy=marks.ZOOM)[:TILE, -TILE:]
    images, targets = zip(*samples, (ordinary, box_targets([], np.eye(3))), strict=True)
    return np.stack(images)[..., None], np.stack(targets)


def _form_tile(sheet: FormSheet, rng: Random) -> tuple[Ink, Floats]:
    sheet.fill()
    ink = cv2.max(patchy(sheet.grid, rng), cv2.convertScaleAbs(sheet.ink, alpha=rng.uniform(0.6, 1.1)))
    ink = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.4, 1.4))
    if rng.random() < 0.2 and sheet.grid.any():  # a bilevel scanner, set dark enough to keep the grid
        level = rng.uniform(0.55, 0.9) * float(np.median(ink[sheet.grid > 0]))
        ink = cv2.compare(ink, min(128, level), cv2.CMP_GT)
    turn = cv2.getRotationMatrix2D((MASTER / 2, MASTER / 2), rng.gauss(0, 0.8), rng.uniform(1, 1.1))
    tile = cv2.resize(cv2.warpAffine(ink, turn, ink.shape), (TILE, TILE), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.4:
        clutter.add_dirt(tile, rng)
    grain = wear.noise(tile.shape, rng.choice((0, 0.7, 1)), rng) * rng.uniform(0, 7) + rng.uniform(0, 20)
    tile = np.clip(tile * rng.uniform(0.8, 1.5) + grain * (rng.random() < 0.7), 0, 255).astype(np.uint8)
    return tile, box_targets(sheet.rows, turn / FINER)


def box_targets(rows: Sequence[BoxRow], to_tile: Floats) -> Floats:
    """The measures are NaN away from the boxes, and all marks are where the tile's edge cuts a box."""
    places = (np.arange(TILE // marks.STRIDE) + 0.5) * marks.STRIDE
    target = np.full((len(places), len(places), marks.MARKS), np.nan, np.float32)
    target[..., marks.CORE] = 0
    scale = float(np.hypot(*to_tile[0, :2]))
    for row in rows:
        size = np.array([row.cells[0].width, row.height]) * scale
        measures = marks.SIZE_GAIN * np.log(size / marks.USUAL_SIZE)
        walls = marks.WALLS_GAIN * (row.walls if row.walls < 1 else marks.CLOSED)
        reach = np.maximum(0.25 * size, 0.55 * marks.STRIDE)
        for middle in np.array([(*cell.centre, 1) for cell in row.cells]) @ to_tile[:2].T:
            (left, top), (right, bottom) = np.searchsorted(places, [middle - reach, middle + reach])
            core = target[top:bottom, left:right]
            if (abs(middle - TILE / 2) + 0.4 * size).max() > TILE / 2:
                core[:] = np.nan
                continue
            core[..., marks.CORE], core[..., marks.SIZE], core[..., marks.WALLS] = 1, measures, walls
            across, down = (middle[:, None] - places) / size[:, None] * marks.OFFSET_GAIN
            core[..., marks.OFFSET.start] = across[left:right]
            core[..., marks.OFFSET.start + 1] = down[top:bottom, None]
    return target
