"""Whether a tuned reader has earned the place of the one in use."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from legalocr_plugin.lexicon import is_word
from legalocr_plugin.pixels import Floats
from legalocr_plugin.recognize.ctc import best_path
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.recognize.ngrams import LOOKALIKES
from legalocr_plugin.recognize.reader import SURE
from legalocr_plugin.training.line_samples import Sample

WORD = re.compile(r"[^\W\d_]{3,}")
NUMBER = re.compile(r"\d+")
FORGETS = "it is worse on the standard check"
MOST_NUMBERS_CHANGED = 0.2


class Marks(NamedTuple):
    """A model's results, line by line."""

    errors: Floats  # wrong characters
    known: Floats  # letters in words of the language
    numbers: Sequence[set[str]]
    sure_numbers: Sequence[set[str]]

    @classmethod
    def of(cls, model: LineModel, samples: Sequence[Sample]) -> "Marks":
        lines = [best_path(each.letters, model.alphabet) for each in model.read([s.crop for s in samples])]
        texts = [" ".join(each.text.strip() for each in line).translate(LOOKALIKES) for line in lines]
        truths = (sample.text.translate(LOOKALIKES) for sample in samples)
        return cls(
            np.array([*map(Levenshtein.distance, texts, truths)], float),
            np.array([sum(map(len, filter(is_word, WORD.findall(text)))) for text in texts], float),
            [set(NUMBER.findall(text)) for text in texts],
            [
                {n for each in line if each.chance >= SURE for n in NUMBER.findall(each.text)}
                for line in lines
            ],
        )


@dataclass(frozen=True)
class Comparison:
    before: Marks
    after: Marks
    letters: int

    @classmethod
    def on(cls, samples: Sequence[Sample], before: LineModel, after: LineModel) -> "Comparison":
        return cls(Marks.of(before, samples), Marks.of(after, samples), sum(len(s.text) for s in samples))

    @property
    def numbers_changed(self) -> float:
        """Of those that the model before was sure of. One alone may have been wrong."""
        pairs = zip(self.before.sure_numbers, self.after.numbers, strict=True)
        return (sum(len(sure - read) for sure, read in pairs) - 1) / max(
            1, sum(map(len, self.before.sure_numbers))
        )

    def row(self, title: str, mark: str) -> str:
        shares = (getattr(marks, mark).sum() / self.letters for marks in (self.before, self.after))
        return f"{title:<44}" + "".join(f"{share:>9.2%}" for share in shares)


@dataclass(frozen=True)
class Trial:
    held_back: Comparison  # with the model in use
    standard: Comparison  # with the shipped model, so that small losses cannot add up over the months

    def objections(self) -> Iterator[str]:
        if not _clearly_more(self.held_back.before.errors, self.held_back.after.errors):
            yield "it is not clearly better on the held-back lines"
        if _clearly_more(self.standard.after.errors, self.standard.before.errors):
            yield FORGETS
        # Corrections that are all wrong in one way can be learnt, and the held-back ones then agree.
        if _clearly_more(self.held_back.before.known, self.held_back.after.known):
            yield "it reads fewer real words, so the corrections may be wrong"
        if self.held_back.numbers_changed > MOST_NUMBERS_CHANGED:
            yield "it changes numbers that were read with certainty, so the corrections may be wrong"

    def table(self) -> str:
        return "\n".join(
            [
                f"{'Before':>53}{'After':>9}",
                self.held_back.row("Wrong characters in held-back lines", "errors"),
                self.held_back.row("Characters in real words there", "known"),
                self.standard.row("Wrong characters in the standard check", "errors"),
            ]
        )


def _clearly_more(these: Floats, those: Floats) -> bool:
    """By more than two standard errors of the difference, line by line."""
    return bool((these - those).sum() > 2 * np.linalg.norm(these - those))
