"""Choose among the rival readings of a doubtful word."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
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
CALIBRATION = 4.5, 0.65  # a factor and a power, on the odds
POSSIBLE_NAME = re.compile(r"\b[A-Z][^\W\d_]{2,}\b")


@dataclass(frozen=True)
class Weights:
    """How much each kind of knowledge counts beside the log chance from the image."""

    spelling: float = 0.35
    shape: float = 0.15
    per_letter: float = 1.3  # offsets the n-grams' liking for short texts
    in_lexicon: float = 0.7
    on_page: float = 1.5  # the word was read with certainty elsewhere on the page
    least_likely: float = -6.5  # the most that one character can count against a text
    longest_odds: float = 20  # that anything but the image may overturn
    odds_of_a_name: float = 2  # that spelling may overturn, in a word that begins with a capital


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
    cuts = np.cumsum([len(texts) for texts in shortlists])[:-1]
    return [
        _best(texts, _prior(list(texts), spelt, shaped, sure, weights), weights)
        for texts, spelt, shaped in zip(
            shortlists, np.split(spellings, cuts), np.split(shapes, cuts), strict=True
        )
    ]


def term(text: str) -> str:
    """A word without the punctuation around it, and without what an apostrophe adds."""
    return text.translate(LOOKALIKES).strip(punctuation).split("'")[0]


def _prior(
    texts: list[str], spellings: Floats, shapes: Floats, sure: Container[str], weights: Weights
) -> Floats:
    """What speaks for each text besides the image, as a log chance. The first is the image's own choice."""
    language = weights.spelling * spellings + [
        weights.per_letter * len(text) + weights.in_lexicon * _share(text, is_word) for text in texts
    ]
    if POSSIBLE_NAME.search(texts[0]):
        language = np.minimum(language, language[0] + np.log(weights.odds_of_a_name))
    return (
        language
        + weights.shape * shapes
        + [weights.on_page * _share(text, sure.__contains__) for text in texts]
    )


def _share(text: str, known: Callable[[str], bool]) -> float:
    # Numbers get no such help: 1,250 on one line says nothing about 1,256 on another.
    terms = [term(word) for word in text.split()]
    return sum(len(word) > 2 and word.isalpha() and known(word) for word in terms) / max(1, len(terms))


def _shortlist(rivals: dict[str, float]) -> dict[str, float]:
    """The likeliest few. Texts that differ only in the style of a quote or a dash count as one."""
    spelt: dict[str, str] = {}
    merged: dict[str, float] = defaultdict(float)
    for text in sorted(rivals, key=rivals.__getitem__, reverse=True):
        merged[spelt.setdefault(text.translate(LOOKALIKES), text)] += rivals[text]
    return dict(islice(merged.items(), MOST_RIVALS))


def _plain(word: str) -> str:
    """As a search sees it."""
    return word.translate(LOOKALIKES).strip(punctuation).lower()


def _best(texts: dict[str, float], prior: Floats, weights: Weights) -> Choice:
    seen = np.array(list(texts.values()))
    scores = seen * np.exp(prior - prior.max())
    best = list(texts)[int(np.argmax(scores * (seen >= seen.max() / weights.longest_odds)))]
    # What the shortlist does not account for is doubt too.
    chances = dict(zip(texts, (scores / scores.sum() * min(1, seen.sum())).tolist(), strict=True))
    terms = {text: [_plain(word) for word in text.split()] for text in texts}
    of_words = (
        sum(chance for text, chance in chances.items() if _plain(word) in terms[text])
        for word in best.split()
    )
    return Choice(best, chances[best], tuple(map(_calibrated, of_words)))


def _calibrated(share: float) -> float:
    """A share of the rivals understates the chance of being right. Fitted on rendered lines."""
    odds = CALIBRATION[0] * (share / max(1 - share, 1e-4)) ** CALIBRATION[1]
    return odds / (1 + odds)
