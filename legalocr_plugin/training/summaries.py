"""Fit the summary's two linear models, on judgments with headnotes and on sentences with roles."""

import json
import lzma
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from legalocr_plugin.pixels import Floats
from legalocr_plugin.summary.features import cues, frequencies, slots
from legalocr_plugin.summary.model import PARTS, SummaryModel, sigmoid
from legalocr_plugin.summary.sentences import sentences_of
from legalocr_plugin.summary.terms import Counts, Terms, band

Record = dict[str, Any]

SALIENCE_SLOTS, ROLE_SLOTS = 2**20, 2**17
PASSES, ROLE_PASSES = 2, 6
USUAL_LENGTH = 3000  # words; a longer judgment counts for more, but not in proportion
DAMPING = 30  # added to each weight's sum of squared gradients, so that a rare key moves little
FEWEST_JUDGMENTS = 4  # rarer words count as unknown, or a judgment would meet its own in the background
PART_OF_LABEL = {
    "Facts": "facts", "FAC": "facts", "Ruling by Lower Court": "facts", "RLC": "facts",
    "Argument": "arguments", "ARG": "arguments", "Ruling by Present Court": "ruling", "RPC": "ruling",
}  # fmt: skip


def records(path: Path) -> list[Record]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def fit_summary(headnotes: Sequence[list[Record]], roles: Sequence[list[Record]], seed: int) -> SummaryModel:
    """Each list is one collection. A small collection is repeated, so that the largest does not rule."""
    rng = Random(seed)
    examples = [[_example(record) for record in collection] for collection in headnotes]
    background = _background([terms for collection in examples for terms, _, _ in collection])
    salience = Adagrad(SALIENCE_SLOTS, rate=0.04)
    for terms, texts, kept in _passes(examples, PASSES, rng):
        said, own = cues(terms, texts), slots(np.stack([*frequencies(terms, background)]), salience.weights)
        logits = salience.weights[own].sum(0) + said.scores(salience.weights)[terms.sentence]
        error = (_levelled(logits, kept) - kept) * (USUAL_LENGTH / len(kept)) ** 0.5
        salience.step(
            np.concatenate([own.ravel(), slots(said.keys, salience.weights)]),
            np.concatenate([np.tile(error, len(own)), terms.sums(error)[said.sentence] * said.strength]),
        )
    return SummaryModel(background, salience.packed(), _fit_roles(roles, rng))


def _levelled(logits: Floats, kept: Floats) -> Floats:
    """Chances moved to the length of this headnote, which says nothing of what belongs in it."""
    for _ in range(2):
        chances = sigmoid(logits)
        logits = logits + np.clip((kept - chances).sum() / (chances * (1 - chances)).sum(), -1, 1)
    return sigmoid(logits)


def _fit_roles(collections: Sequence[list[Record]], rng: Random) -> Floats:
    parts = [Adagrad(ROLE_SLOTS, rate=0.3) for _ in PARTS]
    for record in _passes(collections, ROLE_PASSES, rng):
        texts = [sentence["text"].strip() or "." for sentence in record["sentences"]]
        labels = np.array(
            [PART_OF_LABEL.get(sentence["role"], "reasons") for sentence in record["sentences"]]
        )
        said = cues(Terms(texts), texts)
        odds = np.exp([said.scores(part.weights) for part in parts])
        for part, name, chances in zip(parts, PARTS, odds / odds.sum(0), strict=True):
            error = chances - (labels == name)
            part.step(slots(said.keys, part.weights), error[said.sentence] * said.strength)
    return np.stack([part.packed() for part in parts])


class Adagrad:
    def __init__(self, size: int, rate: float) -> None:
        self.weights, self._squares, self._rate = np.zeros(size), np.full(size, float(DAMPING)), rate

    def step(self, places: Counts, gradients: Floats) -> None:
        gradient = np.bincount(places, gradients)
        touched = np.flatnonzero(gradient != 0)
        gradient = gradient[touched]
        self._squares[touched] += gradient**2
        self.weights[touched] -= self._rate * gradient / np.sqrt(self._squares[touched])

    def packed(self) -> Floats:
        """Rounded, which makes the file a fraction of the size."""
        return (np.round(self.weights * 256) / 256).astype(np.float16)


def _example(record: Record) -> tuple[Terms, list[str], Floats]:
    """With, for each pair of words, whether the headnote has it."""
    texts = [sentence.text for sentence in sentences_of(record["judgment"])]
    terms = Terms(texts)
    return terms, texts, np.isin(terms.pairs, Terms([record["summary"]]).pairs).astype(float)


def _background(judgments: Sequence[Terms]) -> Any:
    keys, counts = np.unique(
        np.concatenate([np.union1d(terms.words, terms.pairs) for terms in judgments]), return_counts=True
    )
    table, common = np.zeros(SALIENCE_SLOTS, np.uint8), counts >= FEWEST_JUDGMENTS
    np.maximum.at(table, slots(keys[common], table), band(counts[common]).astype(np.uint8))
    return table


def _passes(collections: Sequence[list[Any]], count: int, rng: Random) -> Iterator[Any]:
    largest = max(map(len, collections))
    balanced = [each for group in collections for each in group * round((largest / len(group)) ** 0.4)]
    for _ in range(count):
        yield from rng.sample(balanced, len(balanced))
