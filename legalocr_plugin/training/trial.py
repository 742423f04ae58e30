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
from legalocr_plugin.training.line_samples import Sample

WORD = re.compile(r"[^\W\d_]{3,}")


class Marks(NamedTuple):
    """A model's results, line by line."""

    errors: Floats  # wrong characters
    known: Floats  # letters in words of the language

    @classmethod
    def of(cls, model: LineModel, samples: Sequence[Sample]) -> "Marks":
        marks = []
        for sample, frames in zip(samples, model.read([each.crop for each in samples]), strict=True):
            text = " ".join(each.text.strip() for each in best_path(frames.letters, model.alphabet))
            errors = Levenshtein.distance(text.translate(LOOKALIKES), sample.text.translate(LOOKALIKES))
            marks.append((errors, sum(map(len, filter(is_word, WORD.findall(text))))))
        return cls(*np.array(marks, float).T)


@dataclass(frozen=True)
class Comparison:
    before: Marks
    after: Marks
    letters: int

    @classmethod
    def on(cls, samples: Sequence[Sample], before: LineModel, after: LineModel) -> "Comparison":
        return cls(Marks.of(before, samples), Marks.of(after, samples), sum(len(s.text) for s in samples))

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
            yield "it is worse on the standard check"
        # Corrections that are all wrong in one way can be learnt, and the held-back ones then agree.
        if _clearly_more(self.held_back.before.known, self.held_back.after.known):
            yield "it reads fewer real words, so the corrections may be wrong"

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
