"""For the languages that have no fitted weights: the document's own word frequencies, with a discount."""

from collections.abc import Sequence

import numpy as np

from legalocr_plugin.lexicon import WORD
from legalocr_plugin.summary.plain import is_common
from legalocr_plugin.summary.prose import is_prose
from legalocr_plugin.summary.sentences import Sentence
from legalocr_plugin.summary.terms import Terms

SAID_ALREADY = 0.5  # of its worth, that a word keeps each time it is used


def most_typical(sentences: Sequence[Sentence], limit: int) -> list[Sentence]:
    """In their own order, beginning with the first and the last: a matter is stated, and it is decided."""
    terms = Terms([" ".join(w for w in WORD.findall(s.text.lower()) if not is_common(w)) for s in sentences])
    _, numbers, counts = np.unique(terms.words, return_inverse=True, return_counts=True)
    worth, lengths = np.log(counts), np.array([len(each.text.split()) for each in sentences])
    free, taken = np.array([is_prose(each.text) for each in sentences]), []
    ends = np.isin(np.arange(len(free)), np.flatnonzero(free)[[0, -1]] if free.any() else [])
    while (fitting := free & (lengths <= limit)).any():
        gains = terms.sums(worth[numbers]) / (lengths + 2)
        taken.append(at := int(np.argmax(np.where(fitting, gains + ends * (1 + gains.max()), -1))))
        free[at], limit = False, limit - lengths[at]
        worth[numbers[terms.of(at)]] *= SAID_ALREADY
    return [sentences[at] for at in sorted(taken)]
