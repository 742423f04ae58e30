"""Hand-printed characters: real ones, handwriting faces, and pen strokes that wander."""

import string
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.training import wear
from legalocr_plugin.training.character_sets import Characters
from legalocr_plugin.training.faces import FaceGroups

ALPHABET = string.digits + string.ascii_letters + "-/.,@&#+()✓"
SIZE = 48  # of the square in which a character is bent
SMALL_MARKS = {".": 0.08, ",": 0.25, "-": 0.6}  # beside a capital
NEIGHBOURS = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)


@dataclass(frozen=True)
class Hands:
    real: Mapping[str, Ink]  # for each character, a stack of pictures
    drawn: Mapping[str, Ink]  # the same, from handwriting faces
    strokes: Mapping[str, Sequence[str]]

    @classmethod
    def load(cls, font_folders: Sequence[Path], real: Characters | None = None) -> "Hands":
        data = hand_data()
        faces = FaceGroups(data["faces"], font_folders)
        drawn = {
            letter: [face.glyph(letter, 2).ink for face in faces if letter in face.characters]
            for letter in ALPHABET
        }
        written = {letter: real.images[real.labels == letter] for letter in ALPHABET} if real else {}
        return cls(_paths(written), _paths(drawn), data["strokes"])

    def write(self, letter: str, height: float, pen: int, rng: Random) -> Ink:
        """The character in a square, for capitals of about that height and a pen of that width."""
        sources = [self.real, self.drawn, self.strokes]
        source = rng.choices(
            sources, [odds * (letter in each) for odds, each in zip((6, 2, 2), sources, strict=True)]
        )[0]
        if source is self.strokes:
            line = _traced(rng.choice(self.strokes[letter]), rng)
        else:
            stack = (self.real if source is self.real else self.drawn)[letter]
            line = stack[rng.randrange(len(stack))]
        small = rng.uniform(0.55, 0.95) if letter in "acemnorsuvwxz" else SMALL_MARKS.get(letter, 1)
        bent = _bent(line, max(3, round(1.25 * height * small)), rng)
        return cv2.dilate(bent, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (pen, pen)))


def hand_data() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "scripts" / "hands.toml").read_text("utf-8"))


def _paths(images: Mapping[str, Sequence[Ink] | Ink]) -> dict[str, Ink]:
    return {letter: _stack(each) for letter, each in images.items() if len(each)}


def _stack(images: Sequence[Ink] | Ink) -> Ink:
    """Each as the path of its pen, since a ball pen in a box is far finer than EMNIST's strokes."""
    paths = np.concatenate([_squared(image) > 150 for image in images]).view(np.uint8)
    passes = [np.array([_stays(code, second) for code in range(256)], np.uint8) for second in (False, True)]
    for stays in passes * 5:
        paths &= cv2.LUT(cv2.filter2D(paths, -1, NEIGHBOURS), stays)
    return np.asarray(paths.reshape(-1, SIZE, SIZE) * np.uint8(255))


def _stays(code: int, second: bool) -> bool:
    """The thinning rule of Guo and Hall (1989), for the eight neighbours clockwise from the top."""
    p = [bool(code >> (at + 4 * second) % 8 & 1) for at in range(9)]
    parts = sum(not p[at] and (p[at + 1] or p[at + 2]) for at in range(0, 8, 2))
    around = min(sum(p[at] or p[at + 1] for at in range(first, 8, 2)) for first in (0, 1))
    return not (parts == 1 and 2 <= around <= 3 and not ((p[4] or p[5] or not p[7]) and p[6]))


def _squared(image: Ink) -> Ink:
    left, top, width, height = cv2.boundingRect(cv2.compare(image, 100, cv2.CMP_GT))
    scale = 0.85 * SIZE / max(width, height, 1)
    x, y = (SIZE / 2 - scale * middle for middle in (left + width / 2, top + height / 2))
    square = cv2.warpAffine(image, np.array([[scale, 0, x], [0, scale, y]]), (SIZE, SIZE))
    return cv2.normalize(square, None, 0, 255, cv2.NORM_MINMAX)


def _traced(strokes: str, rng: Random) -> Ink:
    """No stroke quite meets the next."""
    ink = np.zeros((SIZE, SIZE), np.uint8)
    for stroke in strokes.split():
        points: Floats = np.array([int(digit) + rng.gauss(0, 0.33) for digit in stroke.lstrip("~")]).reshape(
            -1, 2
        )
        for _ in range(2 * stroke.startswith("~")):  # Chaikin's corner cutting
            cut = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
            points = np.vstack([points[:1], cut.reshape(-1, 2), points[-1:]])
        cv2.polylines(ink, [(SIZE / 2 + (points - 4.4) * [3.6, 4.2]).astype(np.int32)], False, 255)
    return ink


def _bent(path: Ink, side: int, rng: Random) -> Ink:
    """At the new size, with another slant, width and turn, and an unsteady hand."""
    across = (np.arange(side, dtype=np.float32) + 0.5 - side / 2) * (SIZE / side)
    xs, ys = across[None], across[:, None]
    turn, slant, narrow = rng.gauss(0, 0.07), rng.gauss(-0.03, 0.14), rng.lognormvariate(0.08, 0.17)
    shake = rng.uniform(0, 1.2)
    map_x = (
        (xs + (turn + slant) * ys) * max(narrow, 0.9) + wear.noise((side, side), 6, rng) * shake + SIZE / 2
    )
    map_y = ys - turn * xs + wear.noise((side, side), 6, rng) * shake + SIZE / 2
    sampled = cv2.remap(cv2.blur(path, (2, 2) if side > 28 else (4, 4)), map_x, map_y, cv2.INTER_LINEAR)
    return cv2.convertScaleAbs(sampled, alpha=2.2 if side > 28 else 4)
