"""Batches for the line finder: tiles of invented pages, with the marks that it should make."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.segment import marks
from legalocr_plugin.training import clutter, wear
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT
from legalocr_plugin.training.script import Script
from legalocr_plugin.training.typeset import BASELINE, HEIGHT, SetLine, set_foreign, set_line

TILE = 256
SHEET = 320  # tiles are cut from its middle, so that lines run off their edges
WIDEST_SPACE = 2.7  # in cap heights; a wider gap ends a line


class PageBatch(NamedTuple):
    images: NDArray[np.uint8]  # tiles x TILE x TILE x 1
    marks: Floats  # tiles x TILE / ROW x TILE / CELL x MARKS; SIZE is NaN away from lines


@dataclass(frozen=True)
class Placed:
    left: float
    right: float
    middle: float
    cap_height: float


class Sheet:
    """Ink, and where its lines are."""

    def __init__(self, stock: list[SetLine], rng: Random) -> None:
        self.ink = np.zeros((SHEET, SHEET), np.uint8)
        self.lines: list[Placed] = []
        self._stock, self._rng = stock, rng

    def fill(self) -> None:
        """Columns of paragraphs: running text, tables, captions and numbered margins."""
        rng = self._rng
        cap = min(44, max(4.5, rng.lognormvariate(2.2, 0.3)))
        cuts = sorted(rng.uniform(40, SHEET - 40) for _ in range(rng.choice((0, 0, 0, 0, 1, 1, 1, 2))))
        shared_rows = rng.random() if rng.random() < 0.6 else None
        for left, right in pairwise([rng.uniform(0, 90), *cuts, SHEET - rng.uniform(0, 60)]):
            ruled = rng.random() < 0.4
            gutter = cap * (rng.uniform(0.4, 1.5) if ruled else rng.uniform(1.2, 2.5))
            if ruled:
                clutter.add_rule(self.ink, (left, 0), (left, SHEET), rng)
            self._column(left + gutter, right - gutter, cap, Random(shared_rows or rng.random()), ruled)

    def _column(self, left: float, right: float, usual_cap: float, rows: Random, ruled: bool) -> None:
        rng, y = self._rng, rows.uniform(0, 60)
        longest = rng.choice((1, 2, 4, *[99] * 9))  # in cap heights where short
        while y < SHEET:
            cap = (
                usual_cap
                if rows.random() < 0.7
                else min(48, max(4, usual_cap * rows.lognormvariate(0, 0.45)))
            )
            pitch = cap * rows.choice((rows.uniform(1.3, 1.8), rows.uniform(1.5, 2.2), rows.uniform(2, 4)))
            source, strength = rng.choice(self._stock), rng.choice((1, 1, 1, rng.uniform(0.4, 1)))
            grid, blank = ruled and rows.random() < 0.4, rng.random() < 0.12
            for _ in range(rows.randint(1, 7)):
                y += pitch
                if grid and pitch > 1.6 * cap:
                    rule_y = y + (pitch - cap) / 2
                    clutter.add_rule(self.ink, (left - cap, rule_y), (right + cap, rule_y), rng)
                if not blank:
                    start = left + (rng.uniform(0, right - left) * 0.6 if rng.random() < 0.2 else 0)
                    end = min(right, start + cap * (longest if rng.random() < 0.75 else rng.uniform(0.6, 14)))
                    self._write(source, start, end, y, cap, strength)
                    if right - end > 6 * cap and rng.random() < 0.15:  # a blank, or dot leaders
                        clutter.add_rule(self.ink, (end + cap / 2, y), (right, y), rng)
            y += cap * rows.choice((0.3, 0.3, 1, 3, 8))

    def _write(
        self, source: SetLine, left: float, right: float, y: float, cap: float, strength: float
    ) -> None:
        scale = cap / MASTER_CAP_HEIGHT
        across = scale * self._rng.lognormvariate(0, 0.08)
        spans = source.spans[self._rng.randrange(1 + len(source.spans) // 2) :]
        start, limit = spans[0][0] - 2, spans[0][0] + (right - left) / across
        spans = [span for span in spans if span[1] <= limit] or [(start, int(min(limit, spans[0][1])))]
        piece = source.ink[:, start : spans[-1][1] + 2]
        if spans[-1][1] - start < 16 or piece.max() < 100:
            return
        size = max(1, round(piece.shape[1] * across)), round(HEIGHT * scale)
        piece = cv2.resize(piece, size, interpolation=cv2.INTER_AREA)
        scale, top = size[1] / HEIGHT, round(y - BASELINE * scale)
        middle = top + (BASELINE - MASTER_CAP_HEIGHT / 2) * scale
        clutter.paste(self.ink, cv2.convertScaleAbs(piece, alpha=strength), round(left), top)
        breaks = [
            n + 1
            for n, (a, b) in enumerate(pairwise(spans))
            if b[0] - a[1] > WIDEST_SPACE * MASTER_CAP_HEIGHT
        ]
        for first, last in pairwise([0, *breaks, len(spans)]):
            ends = (round(left) + (x - start) * across for x in (spans[first][0], spans[last - 1][1]))
            self.lines.append(Placed(*ends, middle, MASTER_CAP_HEIGHT * scale))

    def clear(self, left: float, right: float) -> None:
        """Make room for a strip of something else."""
        self.ink[:, int(left) : int(right)] = 0
        self.lines = [
            Placed(a, b, line.middle, line.cap_height)
            for line in self.lines
            for a, b in ((line.left, min(line.right, left)), (max(line.left, right), line.right))
            if b - a > 2
        ]


def worn_line(script: Script, rng: Random) -> SetLine:
    if rng.random() < 0.06:
        line = set_foreign(script.foreign, 1500, rng)
    else:
        line = set_line(script.prose.line(rng, 100), script.faces, 1500, rng)
    ink = line.ink.copy()
    if rng.random() < 0.15:
        y = BASELINE + rng.randint(0, 10)
        cv2.line(ink, (0, y), (ink.shape[1], y), 255, rng.randint(1, 3))
    return SetLine(wear.scan(ink, 1.0, rng), line.text, line.spans)


def render_tile(stock: list[SetLine], rng: Random) -> tuple[Ink, Floats]:
    sheet, behind = Sheet(stock, rng), Sheet(stock, rng)
    if rng.random() < 0.95:
        sheet.fill()
    target = np.zeros((SHEET, SHEET, marks.MARKS), np.float32)
    extra = rng.random()
    if extra < 0.3:
        left = rng.choice((0, rng.randrange(SHEET - 40)))
        right = SHEET if rng.random() < 0.3 else left + rng.randint(40, 110)
        sheet.clear(left, right)
        if extra < 0.16:
            behind.fill()
            _turn_into(sheet.ink[:, left:right], target[:, left:right, marks.SIDEWAYS], behind, rng)
        else:
            clutter.add_picture(sheet.ink[:, left:right], rng)
    elif extra < 0.42:  # the other side of the leaf shows through
        behind.fill()
        ghost = cv2.GaussianBlur(behind.ink[:, ::-1], (0, 0), rng.uniform(0.5, 1.5))
        np.maximum(sheet.ink, cv2.convertScaleAbs(ghost, alpha=rng.uniform(0.1, 0.33)), out=sheet.ink)
    for line in sheet.lines[:]:
        if rng.random() < 0.01:  # redacted
            sheet.lines.remove(line)
            top, bottom = (max(0, round(line.middle + side * 0.8 * line.cap_height)) for side in (-1, 1))
            sheet.ink[top:bottom, int(line.left) : int(line.right) + 1] = 255
    clutter.add_dirt(sheet.ink, rng)
    _mark_lines(target, sheet.lines)
    return _skewed_tile(sheet.ink, target, rng)


def _turn_into(ink: Ink, sideways: Floats, sheet: Sheet, rng: Random) -> None:
    core = np.zeros((SHEET, SHEET), np.uint8)
    for line in sheet.lines:
        top, bottom = (max(0, round(line.middle + side * line.cap_height / 2)) for side in (-1, 1))
        core[top:bottom, int(line.left) : int(line.right)] = 1
    turns = rng.choice((1, 3))
    ink[:] = np.rot90(sheet.ink, turns)[:, : ink.shape[1]]
    sideways[:] = np.rot90(core, turns)[:, : ink.shape[1]]


def _mark_lines(target: Floats, lines: list[Placed]) -> None:
    target[..., marks.SIZE] = np.nan
    for line in lines:
        reach = max(0.45 * line.cap_height, 2.1)
        rows = np.arange(max(0, int(line.middle - reach)), min(SHEET, int(line.middle + reach) + 1))
        rise = (line.middle - (rows + 0.5))[:, None] / line.cap_height
        columns = slice(max(0, int(line.left) - 1), int(line.right) + 2)
        half_core = max(0.25 * line.cap_height, 1.1)
        target[rows, columns, marks.CORE] = np.clip(half_core + 0.5 - abs(rise) * line.cap_height, 0, 1)
        target[rows, columns, marks.RISE] = marks.RISE_GAIN * rise
        target[rows, columns, marks.SIZE] = marks.SIZE_GAIN * np.log(line.cap_height / marks.USUAL_CAP_HEIGHT)


def _skewed_tile(ink: Ink, target: Floats, rng: Random) -> tuple[Ink, Floats]:
    angle = rng.choice((0, rng.gauss(0, 0.7), rng.gauss(0, 1.5), rng.gauss(0, 1.5), rng.uniform(-17, 17)))
    if rng.random() < 0.1:
        angle += 180
        target[..., marks.RISE] *= -1
    turn = cv2.getRotationMatrix2D((SHEET / 2, SHEET / 2), angle, 1)
    turn[:, 2] -= (SHEET - TILE) / 2
    tile = cv2.warpAffine(ink, turn, (TILE, TILE), flags=cv2.INTER_CUBIC)
    if rng.random() < 0.25:
        tile = cv2.GaussianBlur(tile, (0, 0), rng.uniform(0.4, 0.9))
    grain = wear.noise(tile.shape, rng.choice((0, 1, 8)), rng) * rng.choice((0, 0, 3, 8)) + rng.choice(
        (0, 0, 0, 15)
    )
    tile = np.clip(tile * rng.uniform(0.75, 1.4) + grain, 0, 255).astype(np.uint8)
    to_cells = np.diag([1 / marks.CELL, 1 / marks.ROW]) @ turn
    to_cells[:, 2] += [0.5 / marks.CELL - 0.5, 0.5 / marks.ROW - 0.5]
    size = TILE // marks.CELL, TILE // marks.ROW
    return tile, np.asarray(cv2.warpAffine(target, to_cells, size, borderValue=(0, 0, 0, np.nan)))


def page_batch(script: Script, tiles: int, rng: Random) -> PageBatch:
    stock = [worn_line(script, rng) for _ in range(tiles)]
    images, targets = zip(*(render_tile(stock, rng) for _ in range(tiles)), strict=True)
    return PageBatch(np.stack(images)[..., None], np.stack(targets))
