"""A document's words as numbers, so that they can be counted and looked up all at once."""

import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from nltk.stem.snowball import EnglishStemmer
from numpy.typing import NDArray

from legalocr_plugin.lexicon import WORD

Keys = NDArray[np.uint64]
Counts = NDArray[np.intp]

_stem = EnglishStemmer().stem


class Terms:
    def __init__(self, sentences: Sequence[str]) -> None:
        words = [WORD.findall(sentence.lower()) or [""] for sentence in sentences]
        self.lengths = np.array([len(each) for each in words], np.intp)
        self.starts = self.lengths.cumsum() - self.lengths
        self.sentence = np.repeat(np.arange(len(words)), self.lengths)  # of each word
        self.words = np.array([_key(word) for each in words for word in each], np.uint64)
        self.pairs = key(self.words, np.roll(self.words, -1))  # each word with the next

    @cached_property
    def pair_numbers(self) -> Counts:
        """The same small number wherever the same pair stands."""
        return np.unique(self.pairs, return_inverse=True)[1]

    def of(self, sentence: int) -> slice:
        return slice(self.starts[sentence], self.starts[sentence] + self.lengths[sentence])

    def sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """From a value for each word to one for each sentence."""
        return np.add.reduceat(values, self.starts)


def key(*parts: Any) -> Keys:
    """One well-mixed number for each combination of the parts, which are arrays or whole numbers."""
    mixed = np.zeros(1, np.uint64)
    for part in parts:
        mixed = (mixed + np.asarray(part).astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(29)
    return mixed


def band(values: Any, per_doubling: float = 1) -> Counts:
    """Counts on a scale of ratios, on which 1 and 2 differ as much as 50 and 100."""
    return np.asarray(np.log2(1 + values) * per_doubling).astype(np.intp)


@lru_cache(maxsize=200_000)
def _key(word: str) -> int:
    return zlib.crc32((_stem(word) if len(word) > 3 else word).encode(errors="replace"))
