"""The fitted weights: how likely a pair of words is to be in a headnote, and a sentence to play a role."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.models import model_file
from legalocr_plugin.pixels import Floats
from legalocr_plugin.summary.features import Cues, frequencies, slots
from legalocr_plugin.summary.terms import Terms

# What the role model tells apart. The first three are roles; the last is the present court's ruling.
PARTS = "facts", "arguments", "reasons", "ruling"


@dataclass(frozen=True)
class SummaryModel:
    background: NDArray[np.uint8]  # by slot: the band of the number of judgments that hold a word or a pair
    salience: Floats  # by slot
    roles: Floats  # a row for each of PARTS

    def pair_chances(self, terms: Terms, cues: Cues) -> Floats:
        kinds = frequencies(terms, self.background)
        own = sum(self.salience[slots(keys, self.salience)].astype(np.float32) for keys in kinds)
        return sigmoid(own + cues.scores(self.salience)[terms.sentence])

    def part_chances(self, cues: Cues) -> Floats:
        """Sentences x PARTS."""
        odds = np.exp([cues.scores(weights) for weights in self.roles]).T
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(folder / "weights.npz", **vars(self))


@cache
def summary_model() -> SummaryModel:
    with np.load(model_file("summary", "weights.npz")) as tables:
        return SummaryModel(**tables)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-logits)))
