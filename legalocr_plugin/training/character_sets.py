"""Published sets of cut-out characters, and the five classes that the main paper adds to Chars74K."""

from pathlib import Path
from random import Random
from typing import NamedTuple
from zipfile import BadZipFile

import cv2
import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.classifier import TILE
from legalocr_plugin.training.faces import FaceGroups

PUNCTUATION = ".,-()"


class Characters(NamedTuple):
    images: Ink  # count x rows x columns
    labels: NDArray[np.str_]


def load_characters(path: Path) -> Characters:
    """An .npz of `images`, dark on white, and `labels`. Those marked `is_test` are left out."""
    try:
        with np.load(path) as arrays:
            images, labels = arrays["images"], arrays["labels"].astype(str)
            kept = ~arrays["is_test"] if "is_test" in arrays else slice(None)
    except (KeyError, ValueError, TypeError, EOFError, BadZipFile) as error:
        raise LegalOcrError(f"{path} is not an .npz file with the arrays `images` and `labels`.") from error
    if images.ndim != 3 or images.dtype != np.uint8 or len(images) != len(labels):
        raise LegalOcrError(f"{path} must hold one grey uint8 image for each label.")
    return Characters(255 - images[kept], labels[kept])


def with_punctuation(characters: Characters, faces: FaceGroups, rng: Random) -> Characters:
    """Each mark as often as the other classes: upright or slanted, plain or bold, and filling its tile."""
    labels = np.repeat(list(PUNCTUATION), len(characters.labels) // len(set(characters.labels)))
    marks = [_styled(faces.draw_with(mark, rng).glyph(mark, 3).ink, rng) for mark in labels.tolist()]
    images = [cv2.resize(image, (TILE, TILE), interpolation=cv2.INTER_AREA) for image in characters.images]
    return Characters(np.stack(images + marks), np.concatenate([characters.labels, labels]))


def _styled(ink: Ink, rng: Random) -> Ink:
    ink = cv2.dilate(np.pad(ink, 40), np.ones((1, rng.choice((1, 4))), np.uint8))
    slant = rng.choice((0, 0.2))
    ink = cv2.warpAffine(ink, np.array([[1, -slant, slant * len(ink) / 2], [0, 1, 0]]), ink.shape[::-1])
    left, top, width, height = cv2.boundingRect(ink)
    side = round(max(width, height) * rng.uniform(1.15, 1.5))
    square = cv2.getRectSubPix(ink, (side, side), (left + width / 2, top + height / 2))
    return cv2.resize(square, (TILE, TILE), interpolation=cv2.INTER_AREA)
