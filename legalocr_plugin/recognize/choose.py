"""Choose among the rival readings of a doubtful word."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from string import punctuation

import numpy as np

from legalocr_plugin.lexicon import is_word
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.recognize.ngrams import LOOKALIKES

MOST_RIVALS = 10


@dataclass(frozen=True)
class Weights:
    """How much each kind of knowledge counts beside the log chance from the image."""

    spelling: float = 0.35
    shape: float = 0.25
    per_letter: float = 0.8  # offsets the n-grams' liking for short texts
    in_lexicon: float = 0.7
    on_page: float = 1.5  # the word was read with certainty elsewhere on the page
    # The language may overturn odds of e^3 = 20 to 1, and no more: a clear name stays as it is.
    most_sway: float = 3.0


@dataclass(frozen=True)
class Doubt:
    before: str
    rivals: dict[str, float]  # the chance of each, from the image alone
    after: str


def choose(doubts: Sequence[Doubt], sure: Container[str], model: LineModel, weights: Weights) -> list[tuple[str, float]]:
    """The best text of each doubt, and its chance."""
    if not doubts:
        return []
    shortlists = [sorted(doubt.rivals, key=doubt.rivals.__getitem__, reverse=True)[:MOST_RIVALS] for doubt in doubts]
    in_context = [
        f"{doubt.before[-5:]} {text} {doubt.after[:2]}".lstrip() for doubt, texts in zip(doubts, shortlists, strict=True) for text in texts
    ]
    spellings, shapes = model.plausibility(in_context)
    priors = np.split(weights.spelling * spellings + weights.shape * shapes, np.cumsum([len(texts) for texts in shortlists])[:-1])
    return [
        _best(doubt, texts, prior + [_bonus(text, sure, weights) for text in texts], weights)
        for doubt, texts, prior in zip(doubts, shortlists, priors, strict=True)
    ]


def term(text: str) -> str:
    """A word without the punctuation around it."""
    return text.translate(LOOKALIKES).strip(punctuation)


def _bonus(text: str, sure: Container[str], weights: Weights) -> float:
    # Numbers get no such help: 1,250 on one line says nothing about 1,256 on another.
    terms = [word for word in map(term, text.split()) if len(word) > 2 and word.isalpha()]
    known = sum(weights.in_lexicon * is_word(word) + weights.on_page * (word in sure) for word in terms)
    return weights.per_letter * len(text) + known / max(1, len(text.split()))


def _best(doubt: Doubt, texts: list[str], prior: np.ndarray, weights: Weights) -> tuple[str, float]:
    seen = np.array([doubt.rivals[text] for text in texts])
    scores = seen * np.exp(np.maximum(prior - prior[np.argmax(np.log(seen) + prior)], -weights.most_sway))
    best = texts[int(scores.argmax())]
    alike = [text.translate(LOOKALIKES) == best.translate(LOOKALIKES) for text in texts]
    # What the shortlist does not account for is doubt too.
    return best, float(scores[alike].sum() / scores.sum() * min(1, seen.sum()))
