"""Choose among the rival readings of a doubtful word."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import islice
from string import punctuation
from typing import NamedTuple

import numpy as np

from legalocr_plugin.lexicon import is_word
from legalocr_plugin.pixels import Floats
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.recognize.ngrams import LOOKALIKES

MOST_RIVALS = 10


@dataclass(frozen=True)
class Weights:
    """How much each kind of knowledge counts beside the log chance from the image."""

    spelling: float = 0.35
    shape: float = 0.15
    per_letter: float = 1.3  # offsets the n-grams' liking for short texts
    in_lexicon: float = 0.7
    on_page: float = 1.5  # the word was read with certainty elsewhere on the page
    least_likely: float = -6.5  # the most that one character can count against a text
    longest_odds: float = 20  # that the language may overturn: a clear name stays as it is


@dataclass(frozen=True)
class Doubt:
    before: str
    rivals: dict[str, float]  # the chance of each, from the image alone
    after: str


class Choice(NamedTuple):
    text: str
    chance: float
    word_chances: tuple[float, ...]


def choose(doubts: Sequence[Doubt], sure: Container[str], model: LineModel, weights: Weights) -> list[Choice]:
    """The best text of each doubt."""
    if not doubts:
        return []
    shortlists = [_shortlist(doubt.rivals) for doubt in doubts]
    in_context = [
        f"{doubt.before[-5:]} {text} {doubt.after[:2]}".lstrip()
        for doubt, texts in zip(doubts, shortlists, strict=True)
        for text in texts
    ]
    spellings, shapes = model.plausibility(in_context, weights.least_likely)
    priors = np.split(
        weights.spelling * spellings + weights.shape * shapes,
        np.cumsum([len(texts) for texts in shortlists])[:-1],
    )
    return [
        _best(texts, prior + [_bonus(text, sure, weights) for text in texts], weights)
        for texts, prior in zip(shortlists, priors, strict=True)
    ]


def term(text: str) -> str:
    """A word without the punctuation around it, and without what an apostrophe adds."""
    return text.translate(LOOKALIKES).strip(punctuation).split("'")[0]


def _bonus(text: str, sure: Container[str], weights: Weights) -> float:
    # Numbers get no such help: 1,250 on one line says nothing about 1,256 on another.
    terms = [word for word in map(term, text.split()) if len(word) > 2 and word.isalpha()]
    known = sum(weights.in_lexicon * is_word(word) + weights.on_page * (word in sure) for word in terms)
    return weights.per_letter * len(text) + known / max(1, len(text.split()))


def _shortlist(rivals: dict[str, float]) -> dict[str, float]:
    """The likeliest few. Texts that differ only in the style of a quote or a dash count as one."""
    spelt: dict[str, str] = {}
    merged: dict[str, float] = defaultdict(float)
    for text in sorted(rivals, key=rivals.__getitem__, reverse=True):
        merged[spelt.setdefault(text.translate(LOOKALIKES), text)] += rivals[text]
    return dict(islice(merged.items(), MOST_RIVALS))


def _best(texts: dict[str, float], prior: Floats, weights: Weights) -> Choice:
    seen = np.array(list(texts.values()))
    scores = seen * np.exp(prior - prior.max())
    best = list(texts)[int(np.argmax(scores * (seen >= seen.max() / weights.longest_odds)))]
    # What the shortlist does not account for is doubt too.
    chances = dict(zip(texts, (scores / scores.sum() * min(1, seen.sum())).tolist(), strict=True))
    of_words = (
        sum(chance for text, chance in chances.items() if word in text.split()) for word in best.split()
    )
    return Choice(best, chances[best], tuple(of_words))
