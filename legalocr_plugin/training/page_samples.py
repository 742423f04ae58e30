"""Batches for the line finder: tiles of invented pages, with the marks that it should make."""

from random import Random
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.segment import marks
from legalocr_plugin.training import clutter, wear
from legalocr_plugin.training.script import Script
from legalocr_plugin.training.sheets import SHEET, SHORT_LINES, Placed, Sheet
from legalocr_plugin.training.typeset import BASELINE, SetLine, set_foreign, set_line

TILE = 256
LONE_WORDS = "{}", "{}", "-{}-", "{}.", "({})", "[{}]", "ii", "I", "v.", "A"


class PageBatch(NamedTuple):
    images: NDArray[np.uint8]  # tiles x TILE x TILE x 1
    marks: Floats  # tiles x TILE / ROW x TILE / CELL x MARKS; SIZE is NaN away from lines


def worn_line(script: Script, short: bool, rng: Random) -> SetLine:
    if short:
        words = [rng.choice(LONE_WORDS).format(rng.randint(1, rng.choice((9, 9, 99)))) for _ in range(25)]
        line = set_line(words, script.faces, 1500, rng)
    elif rng.random() < 0.06:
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
    if rng.random() < 0.82:
        sheet.fill()
    elif rng.random() < 0.85:
        sheet.scatter()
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
    stock = [worn_line(script, n < SHORT_LINES, rng) for n in range(tiles + SHORT_LINES)]
    images, targets = zip(*(render_tile(stock, rng) for _ in range(tiles)), strict=True)
    return PageBatch(np.stack(images)[..., None], np.stack(targets))
