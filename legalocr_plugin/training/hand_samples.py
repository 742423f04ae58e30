"""Tiles for the hand-print CNN: a row of boxes is drawn, filled in, scanned, and cut as on a real form."""

import string
from random import Random

import cv2
import numpy as np

from legalocr_plugin.geometry import Box, Indices
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.filling import Filling
from legalocr_plugin.segment.cells import BoxRow, cell_tiles
from legalocr_plugin.training import wear
from legalocr_plugin.training.faces import Face, FaceGroups
from legalocr_plugin.training.grids import Grid, patchy
from legalocr_plugin.training.hands import ALPHABET, Hands
from legalocr_plugin.training.typeset import paste_around

CELLS, HEIGHT, MARGIN = 14, 48, 20
NO_CHARACTER = len(ALPHABET)
# Forms ask for capitals, and most people oblige. Dates and case numbers have slashes.
ODDS = [
    3.0 if c in string.digits else 2.0 if c.isupper() or c == "/" else 0.8 if c.islower() else 0.5
    for c in ALPHABET
]
HINTS = "DMY"


def hand_samples(hands: Hands, faces: FaceGroups, rng: Random) -> tuple[Ink, Indices, Indices]:
    """The tiles of one row, their classes, and the Filling of each."""
    ink, row = _grid(rng)
    filling = rng.choices(list(Filling), (0.85, 0.12, 0.03))[0]
    face = faces.draw(rng)
    if hinted := rng.random() < 0.1:
        _hints(ink, row, face, rng)
    filled = rng.choice((0, 1) if hinted else (0.3, 0.95, 0.95, 0.95, 0.95))
    letters = [rng.choices(ALPHABET, ODDS)[0] if rng.random() < filled else "" for _ in row.cells]
    if filling is not Filling.BY_HAND:
        # Only their darkness tells a typed D, M or Y from a hint.
        letters = [rng.choice(HINTS) if letter and rng.random() < 0.25 else letter for letter in letters]
        letters = [letter if letter in face.characters else "" for letter in letters]
    size, strength = rng.uniform(0.38, 0.95) * HEIGHT, rng.uniform(0.6, 1)
    pen = max(1, round(size * rng.uniform(0.02, 0.11)))
    drop, stray = rng.gauss(1, 2.5), rng.uniform(1, 4)
    for cell, letter in zip(row.cells, letters, strict=True):
        if not letter:
            continue
        if filling is Filling.BY_HAND:
            piece = hands.write(letter, size * rng.uniform(0.85, 1.1), pen, rng)
        else:
            piece = _printed(letter, face, filling, cell, size, rng)
        x, y = cell.centre
        y += drop + 0.4 * size * (letter in ".,") + 0.1 * size * letter.islower()
        piece = cv2.convertScaleAbs(piece, alpha=strength * rng.uniform(0.85, 1))
        paste_around(ink, piece, x + rng.gauss(0, stray), y + rng.gauss(0, 0.7 * stray))

    scanned = _scanned(ink, hinted, rng)
    tiles, shares = cell_tiles(scanned, _as_found(row, np.divide(scanned.shape, ink.shape), rng))
    single = filling is not Filling.CROWDED
    classes = np.array([ALPHABET.index(letter) if letter and single else NO_CHARACTER for letter in letters])
    fillings = np.array([filling if letter else Filling.BY_HAND for letter in letters])
    return tiles[shares > 0], classes[shares > 0], fillings[shares > 0]


def _grid(rng: Random) -> tuple[Ink, BoxRow]:
    """A row of boxes, often with others close above and below."""
    grid = Grid.draw(HEIGHT, rng)
    ink = np.zeros((HEIGHT + 2 * MARGIN, CELLS * grid.pitch + 2 * MARGIN), np.uint8)
    for side in (-1, 1):
        if rng.random() < 0.3:
            grid.print_row(ink, MARGIN, MARGIN + side * (HEIGHT + grid.rule + rng.randint(0, 12)), CELLS)
    row = grid.print_row(ink, MARGIN, MARGIN, CELLS)
    return patchy(ink, rng) * np.uint8(rng.random() > 0.05), row  # a scanner may drop the grid's colour


def _hints(ink: Ink, row: BoxRow, face: Face, rng: Random) -> None:
    """The pale D D M M Y Y of a date."""
    level, scale = rng.uniform(0.12, 0.35), rng.choice((0.45, 0.6, 0.8))
    for cell in row.cells:
        paste_around(
            ink, cv2.convertScaleAbs(face.glyph(rng.choice(HINTS), scale).ink, alpha=level), *cell.centre
        )


def _printed(letter: str, face: Face, filling: Filling, cell: Box, size: float, rng: Random) -> Ink:
    if filling is Filling.CROWDED:
        letter = "".join(
            rng.choices(rng.choice((string.digits, string.ascii_letters)), k=rng.choice((2, 2, 3)))
        )
    ink = face.glyph(letter).ink
    scale = min(size / 44, 0.95 * cell.width / ink.shape[1])
    return cv2.resize(np.pad(ink, 2), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _scanned(ink: Ink, in_grey: bool, rng: Random) -> Ink:
    """As print is worn, or more gently: a form is mostly scanned from the original."""
    scale = 0.32 + 0.78 * rng.random() ** 1.5
    if rng.random() < 0.4 and scale > 0.42 and not in_grey:
        return wear.scan(ink, scale, rng)
    uneven = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.2)) * (1 + 0.1 * wear.noise(ink.shape, 2, rng))
    level = cv2.resize(uneven, None, fx=scale, fy=scale) * rng.uniform(0.8, 1.4)
    return np.clip(level + wear.noise(level.shape, 0.7, rng) * rng.uniform(0, 6), 0, 255).astype(np.uint8)


def _as_found(row: BoxRow, scales: Indices, rng: Random) -> BoxRow:
    """No edge is found exactly."""
    together = np.array([rng.gauss(0, 0.6) for _ in range(4)])
    cells = (
        Box(*(cell + together + np.tile([rng.gauss(0, 0.5), rng.gauss(0, 0.2)], 2))) for cell in row.cells
    )
    to_scan = np.diag([scales[1], scales[0], 1])
    walls = min(1.0, row.walls + rng.gauss(0, 0.04)) if row.walls < 1 else 1.0
    return BoxRow(tuple(cell.moved(to_scan) for cell in cells), walls)
