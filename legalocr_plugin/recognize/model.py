"""One language's line CNN and the n-grams that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from zipfile import BadZipFile

import cv2
import numpy as np

from legalocr_plugin.bidi import RIGHT_TO_LEFT
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.models import model_file, reader_folder
from legalocr_plugin.network import Network
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.crop import FRAME_WIDTH, GAP, straighten
from legalocr_plugin.recognize.cut import Cut
from legalocr_plugin.recognize.ngrams import NGrams, byte_codes, shape, spelling
from legalocr_plugin.recognize.writing import Writing

WINDOW = 3072  # columns that the network reads at once: as many as stay in the processor's cache
REACH = 96  # columns to each side that bear on a frame
STRIDE = 8


@dataclass(frozen=True)
class Frames:
    """The network's chances for one crop, a row for each frame."""

    letters: Floats  # the alphabet, then the blank
    writing: Floats  # each kind of Writing


class LineModel:
    def __init__(self, language: str, folder: Path) -> None:
        self.alphabet = (folder / "alphabet.txt").read_text("utf-8")
        self._network = Network(folder / "reader.tflite")
        self._spelling = NGrams.load(model_file(language, "spelling.npz"))
        self.english, self.cut = language == "eng", Cut.of(folder)
        self.leftward = bool(RIGHT_TO_LEFT.search(self.alphabet))
        self._codes = byte_codes(self.alphabet)
        self._shape = NGrams.load(model_file(language, "shape.npz")) if self.english else None

    def crop(self, ink: Ink, baseline: Floats, cap_height: float, stretch: float = 1.0) -> Ink:
        return straighten(ink, baseline, cap_height, stretch, rows=self.cut.rows)

    def read(self, crops: Sequence[Ink]) -> list[Frames]:
        """Crops are laid end to end on one ribbon, which the network reads in windows."""
        if not crops:
            return []
        starts = [0, *accumulate(-(-(crop.shape[1] + GAP) // STRIDE) * STRIDE for crop in crops)]
        ribbon = np.zeros((self.cut.rows, starts[-1] + 2 * REACH), np.uint8)
        for start, crop in zip(starts, crops, strict=False):
            ribbon[:, REACH + start : REACH + start + crop.shape[1]] = crop
        overlap = REACH // FRAME_WIDTH
        windows = (ribbon[:, left : left + WINDOW] for left in range(0, starts[-1], WINDOW - 2 * REACH))
        logits = np.concatenate([self._network(window)[0, overlap:-overlap] for window in windows])
        letters, writing = (_softmax(head) for head in np.split(logits, [-len(Writing)], axis=1))
        spans = (
            slice(start // FRAME_WIDTH, (start + crop.shape[1]) // FRAME_WIDTH)
            for start, crop in zip(starts, crops, strict=False)
        )
        return [Frames(letters[span], writing[span]) for span in spans]

    def plausibility(self, texts: Sequence[str], floor: float) -> tuple[Floats, Floats]:
        """The log chance of each text's spelling, and of its pattern of capitals and digits."""
        spelt = self._spelling.log_chances([spelling(text.translate(self._codes)) for text in texts], floor)
        return spelt, self._shape.log_chances([*map(shape, texts)], floor) if self._shape else 0 * spelt


def line_model(language: str) -> LineModel:
    return _loaded(language, reader_folder(language))


@cache
def _loaded(language: str, folder: Path) -> LineModel:
    model_file(language, "reader.tflite")
    try:
        return LineModel(language, folder)
    except (OSError, ValueError, BadZipFile) as error:
        raise EngineFault(f"the model for {language} is damaged ({error}). Reinstall LegalOCR.") from error


def _softmax(logits: Floats) -> Floats:
    weights = cv2.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
