"""What the summary's two linear models see: frequencies, places and cue phrases, as keys to their weights."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Floats
from legalocr_plugin.summary.terms import Counts, Keys, Terms, band, key

EDGE_WORDS = 400  # a judgment's opening and its close name what it is about


def slots(keys: Keys, table: NDArray[Any]) -> Counts:
    """Where these keys have their weights. Two rare ones may share a slot, which costs little."""
    return (keys % np.uint64(len(table))).astype(np.intp)


@dataclass(frozen=True)
class Cues:
    """Keys that describe whole sentences, each with a strength."""

    keys: Keys
    sentence: Counts
    strength: Floats

    def scores(self, weights: Floats) -> Floats:
        """For each sentence, from one column of weights."""
        return np.asarray(
            np.bincount(self.sentence, weights[slots(self.keys, weights)] * self.strength), float
        )


def cues(terms: Terms, sentences: Sequence[str]) -> Cues:
    count, each = len(sentences), np.arange(len(sentences))
    first, place = terms.words[terms.starts], terms.starts * 20 // len(terms.words)
    quoted = [min(2, sum(map(text.count, '"“”'))) for text in sentences]
    figures = [sum(map(text.count, "0123456789")) * 40 // len(text) for text in sentences]
    closing = [ord(text[-1]) * (not text[-1].isalnum()) for text in sentences]
    whole = [
        key(place, band(count)), band(each, 2), band(count - 1 - each, 2), band(terms.lengths, 2),
        first, terms.pairs[terms.starts], np.roll(first, 1), np.roll(first, -1),
        key(band(np.roll(terms.lengths, 1)), band(np.roll(terms.lengths, 2))),
        band(np.roll(terms.lengths, -1)), quoted, figures, closing,
    ]  # fmt: skip
    third = place[terms.sentence] // 7
    phrases = [
        (terms.words, 0), (terms.pairs, 0), (key(terms.words, third), 0),
        (terms.words, 1), (terms.words, -1),  # the words of a sentence also speak of its neighbours
    ]  # fmt: skip
    diluted = terms.lengths[terms.sentence] ** -0.5
    return Cues(
        np.concatenate(
            [key(kind, keys) for kind, keys in enumerate([*whole, *(keys for keys, _ in phrases)])]
        ),
        np.concatenate([*[each] * len(whole), *((terms.sentence + shift) % count for _, shift in phrases)]),
        np.concatenate([np.ones(count * len(whole)), *(diluted / (1 + abs(shift)) for _, shift in phrases)]),
    )


def frequencies(terms: Terms, background: NDArray[np.uint8]) -> Iterator[Keys]:
    """Keys that describe each pair of words, one kind at a time. `background` holds bands of rarity."""
    size, at = len(terms.words), np.arange(len(terms.words))
    length = band(size, 1.5)
    word, pair = np.unique(terms.words, return_inverse=True)[1], terms.pair_numbers

    def counts(numbers: Counts, among: Any = slice(None)) -> Counts:
        return np.bincount(numbers[among], minlength=numbers.max() + 1)[numbers]

    def both(values: Any) -> tuple[Any, Any]:
        return values, np.roll(values, -1)

    opening, close = at < EDGE_WORDS, at >= size - EDGE_WORDS
    word_count, pair_count = band(counts(word)), band(counts(pair), 2)
    word_usual, pair_usual = (background[slots(keys, background)] for keys in (terms.words, terms.pairs))
    triple_count = band(counts(np.unique(key(pair, np.roll(pair, -2)), return_inverse=True)[1]))
    tenths = np.unique(pair * 10 + at * 10 // size) // 10
    spread = np.bincount(tenths)[pair]
    in_opening, in_close = (band(counts(word, edge)).clip(max=2) for edge in (opening, close))

    def around(values: Any) -> Counts:
        """The sentence's mean, in tenths."""
        return (10 * terms.sums(values.astype(float)) / terms.lengths).astype(np.intp)[terms.sentence]

    rare = word_usual < 8
    kinds = [
        (terms.pairs,), (terms.words,), (np.roll(terms.words, -1),),
        (pair_count, length), (pair_count, pair_usual), (pair_count, spread), both(pair_count),
        (pair_count, np.roll(pair_count, 1)), (pair_count, triple_count, np.roll(triple_count, 2)),
        (word_count, word_usual), (np.roll(word_count, -1), np.roll(word_usual, -1)),
        both(word_count), both(word_usual), (*both(word_usual // 3), pair_usual),
        (counts(pair, opening) > 0, counts(pair, close) > 0, pair_count, length // 2),
        (*both(in_opening), *both(rare)), (*both(in_close), *both(rare)),
        (around(pair_count > 2), pair_count // 2), (around(word_count) // 3, length),
        (around(2 * rare * (in_opening > 0)),), (around(2 * rare * (in_close > 0)),), (around(triple_count),),
        (around(rare * word_count) // 2, length // 2), (at * 10 // size, pair_count // 2),
        (np.roll(around(word_count)[terms.starts], 1)[terms.sentence] // 3, length // 2),
        (np.roll(around(word_count)[terms.starts], -1)[terms.sentence] // 3, length // 2),
    ]  # fmt: skip
    return (key(100 + kind, *parts) for kind, parts in enumerate(kinds))
