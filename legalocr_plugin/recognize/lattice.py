"""The ways to part a line into characters, weighed by a classifier: the best, and its rivals."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from legalocr_plugin.geometry import Indices
from legalocr_plugin.pixels import Floats
from legalocr_plugin.recognize.classifier import Classifier
from legalocr_plugin.recognize.ctc import BEAM, FAINTEST
from legalocr_plugin.segment.characters import Pieces

INTACT = math.log(0.02)  # a contour that is this unlikely to be no character is not cut
DIRT = 0.035  # what each pixel of a piece counts against calling it dirt, as a log chance
LIGATURES = str.maketrans({"ﬁ": "fi", "ﬂ": "fl"})


class Glyph(NamedTuple):
    first: int  # these four are its run
    stop: int
    left: int
    right: int
    text: str
    chance: float


@dataclass(frozen=True)
class Lattice:
    pieces: Pieces
    runs: Indices  # those of the pieces' runs that were classified, in order
    log_chances: Floats  # a row for each
    alphabet: str

    @classmethod
    def of(cls, pieces: Pieces, classifier: Classifier) -> "Lattice":
        """Whole contours are tried first, since most of them need no cutting."""
        runs = pieces.runs
        scores = np.zeros((len(runs), len(classifier.alphabet) + 1), np.float32)

        def classify(which: Indices) -> None:
            if which.any():
                scores[which] = classifier.log_chances(pieces.tiles(runs[which]))

        classify(whole := pieces.whole[runs[:, 0]] & pieces.whole[runs[:, 1]])
        open_cuts = np.ones(len(pieces) + 1, bool)
        for first, stop in runs[whole & (scores[:, -1] < INTACT), :2].tolist():
            open_cuts[first + 1 : stop] = False
        classify(cut := ~whole & open_cuts[runs[:, 0]] & open_cuts[runs[:, 1]])
        return cls(pieces, runs[whole | cut], scores[whole | cut], classifier.alphabet)

    @cached_property
    def dirt(self) -> list[float]:
        """For each piece, the log chance that it belongs to no character."""
        scores = -DIRT * self.pieces.areas - 4
        alone = self.runs[:, 1] - self.runs[:, 0] == 1
        scores[self.runs[alone, 0]] += 4 + self.log_chances[alone, -1]
        return list(scores.tolist())

    @cached_property
    def best(self) -> list[Glyph]:
        letters, scores = (
            self.log_chances[:, :-1].argmax(axis=1),
            self.log_chances[:, :-1].max(axis=1).tolist(),
        )
        runs = self.runs.tolist()
        paths = [(0.0, -1)] + [(-math.inf, -1)] * len(self.pieces)  # to each place: its score and last run
        for place, dirt in enumerate(self.dirt):
            so_far = paths[place][0]
            paths[place + 1] = max(paths[place + 1], (so_far + dirt, -1))
            for at in self.beginning_at(place):
                paths[runs[at][1]] = max(paths[runs[at][1]], (so_far + scores[at], at))
        glyphs, place = [], len(self.pieces)
        while place:
            if (at := paths[place][1]) >= 0:
                glyphs.append(Glyph._make([*runs[at], self._text(letters[at]), math.exp(scores[at])]))
            place = runs[at][0] if at >= 0 else place - 1
        return glyphs[::-1]

    def rivals(self, first: int, stop: int, spaces: Mapping[int, float]) -> dict[str, float]:
        """The likeliest texts of these pieces, given the chance of a space before some of them."""
        texts: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float), {first: {"": 1.0}})
        for place in range(first, stop):
            space = spaces.get(place, 0) * (place > first)
            beam = Counter(texts[place]).most_common(BEAM)
            starts = [
                (text + gap, so_far * odds)
                for text, so_far in beam
                for gap, odds in (("", 1 - space), (" ", space))
                if odds > FAINTEST
            ]
            for end, letter, chance in self._steps(place):
                for text, so_far in starts:
                    texts[end][text + letter] = max(texts[end][text + letter], so_far * chance)
        return {
            " ".join(text.split()): chance for text, chance in Counter(texts[stop]).most_common(BEAM)[::-1]
        }

    def beginning_at(self, place: int) -> range:
        """The runs whose first piece this is."""
        return range(self._starts[place], self._starts[place + 1])

    @cached_property
    def _starts(self) -> list[int]:
        return list(np.searchsorted(self.runs[:, 0], np.arange(len(self.pieces) + 1)).tolist())

    def _steps(self, place: int) -> list[tuple[int, str, float]]:
        """Each way on from a place: where it ends, what it reads, and its chance."""
        runs = self.beginning_at(place)
        chances = np.exp(self.log_chances[runs.start : runs.stop, :-1])
        likely = np.argwhere(chances > FAINTEST * chances.max(initial=0)).tolist()
        steps = [
            (int(self.runs[runs[at], 1]), self._text(code), float(chances[at, code])) for at, code in likely
        ]
        return [(place + 1, "", math.exp(self.dirt[place])), *sorted(steps, key=lambda step: -step[2])[:8]]

    def _text(self, code: int) -> str:
        return self.alphabet[code].translate(LIGATURES)
