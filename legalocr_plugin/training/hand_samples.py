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
from legalocr_plugin.training.hands import ALPHABET, Hands
from legalocr_plugin.training.typeset import paste

CELLS, HEIGHT, MARGIN = 14, 48, 20
NO_CHARACTER = len(ALPHABET)
# Forms ask for capitals, and most people oblige.
ODDS = [3.0 if c in string.digits else 2.0 if c.isupper() else 0.8 if c.islower() else 0.5 for c in ALPHABET]


def hand_samples(hands: Hands, faces: FaceGroups, rng: Random) -> tuple[Ink, Indices, Indices]:
    """The tiles of one row, their classes, and the Filling of each."""
    ink, row = _grid(rng)
    filling = rng.choices(list(Filling), (0.89, 0.08, 0.03))[0]
    face = faces.draw(rng)
    if rng.random() < 0.07:
        _hints(ink, row, face, rng)
    letters = [rng.choices(ALPHABET, ODDS)[0] if rng.random() < 0.9 else "" for _ in row.cells]
    if filling is not Filling.BY_HAND:
        letters = [letter if letter in face.characters else "" for letter in letters]
    size, pen, strength = (
        rng.uniform(0.45, 0.95) * HEIGHT,
        rng.choice((1, 2, 2, 3, 3, 4)),
        rng.uniform(0.6, 1),
    )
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
        _centre(ink, piece, x + rng.gauss(0, stray), y + rng.gauss(0, 0.7 * stray))

    scanned = _scanned(ink, rng)
    tiles, shares = cell_tiles(scanned, _as_found(row, np.divide(scanned.shape, ink.shape), rng))
    single = filling is not Filling.CROWDED
    classes = np.array([ALPHABET.index(letter) if letter and single else NO_CHARACTER for letter in letters])
    fillings = np.array([filling if letter else Filling.BY_HAND for letter in letters])
    return tiles[shares > 0], classes[shares > 0], fillings[shares > 0]


def _grid(rng: Random) -> tuple[Ink, BoxRow]:
    """Separate boxes, joined boxes or a comb, from black to nearly invisible, or white on a tint."""
    width, rule = round(HEIGHT * rng.uniform(0.68, 1.15)), rng.choice((1, 2, 2, 3))
    kind = rng.choices(("separate", "joined", "comb", "tint"), (3, 4, 2, 1))[0]
    pitch = width + rule + (rng.randint(3, 9) if kind in ("separate", "tint") else 0)
    walls = rng.uniform(0.2, 0.95) if kind == "comb" else 1.0
    level = rng.choice((0, 255, 255, rng.randint(30, 110), rng.randint(30, 110), rng.randint(110, 255)))
    ink = np.full(
        (HEIGHT + 2 * MARGIN, CELLS * pitch + 2 * MARGIN), rng.randint(20, 60) * (kind == "tint"), np.uint8
    )
    cells = [Box(x, MARGIN, x + width, MARGIN + HEIGHT) for x in range(MARGIN, MARGIN + CELLS * pitch, pitch)]
    for cell in cells:
        ink[cell.grown(rule).pixels] = level if kind != "tint" else ink[0, 0]
    for cell in cells:
        ink[cell.pixels] = 0
    if kind == "comb":
        ink[: MARGIN + round((1 - walls) * HEIGHT)] = 0
    return ink, BoxRow(tuple(cells), walls)


def _hints(ink: Ink, row: BoxRow, face: Face, rng: Random) -> None:
    """The pale D D M M Y Y of a date."""
    level, scale = rng.uniform(0.12, 0.4), rng.choice((0.6, 0.8))
    for cell in row.cells:
        _centre(ink, cv2.convertScaleAbs(face.glyph(rng.choice("DMY"), scale).ink, alpha=level), *cell.centre)


def _printed(letter: str, face: Face, filling: Filling, cell: Box, size: float, rng: Random) -> Ink:
    if filling is Filling.CROWDED:
        letter = "".join(
            rng.choices(rng.choice((string.digits, string.ascii_letters)), k=rng.choice((2, 2, 3)))
        )
    ink = face.glyph(letter).ink
    scale = min(size / 44, 0.95 * cell.width / ink.shape[1])
    return cv2.resize(np.pad(ink, 2), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _centre(ink: Ink, piece: Ink, x: float, y: float) -> None:
    paste(ink, piece, round(x - piece.shape[1] / 2), round(y - piece.shape[0] / 2))


def _scanned(ink: Ink, rng: Random) -> Ink:
    """As print is worn, or more gently: a form is mostly scanned from the original."""
    scale = rng.uniform(0.4, 1.1)
    if rng.random() < 0.4:
        return wear.scan(ink, scale, rng)
    uneven = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.2)) * (1 + 0.1 * wear.noise(ink.shape, 2, rng))
    level = cv2.resize(uneven, None, fx=scale, fy=scale) * rng.uniform(0.8, 1.4)
    return np.clip(level + wear.noise(level.shape, 0.7, rng) * rng.uniform(0, 6), 0, 255).astype(np.uint8)


def _as_found(row: BoxRow, scales: Indices, rng: Random) -> BoxRow:
    """No edge is found exactly, and the height of a comb is a guess."""
    taller, drop = rng.uniform(0.9, 1.25) if row.walls < 1 else 1, rng.gauss(0, 0.5)
    cells = (
        Box(
            left + rng.gauss(0, 0.5),
            bottom - taller * HEIGHT,
            right + rng.gauss(0, 0.5),
            bottom + drop + rng.gauss(0, 0.25),
        )
        for left, _, right, bottom in row.cells
    )
    to_scan = np.diag([scales[1], scales[0], 1])
    return BoxRow(tuple(cell.moved(to_scan) for cell in cells), min(1, row.walls / taller))
