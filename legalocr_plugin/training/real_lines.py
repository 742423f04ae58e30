"""Scanned lines with their transcriptions, to mix with the rendered ones."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CAP_HEIGHT, FRAME_WIDTH, straighten
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.training import wear
from legalocr_plugin.training.line_samples import Sample
from legalocr_plugin.training.pairs import pairs_in


@dataclass(frozen=True)
class RealLine:
    ink: Ink
    trace: Trace
    words: list[str]
    edges: list[float]  # x before each word, and after the last

    def sample(self, width: int, rng: Random) -> Sample | None:
        """Some neighbouring words, newly worn, in a crop of at most `width` pixels."""
        cap = self.trace.cap_height * rng.lognormvariate(0, 0.06)
        stretch = rng.lognormvariate(0, 0.09)
        first = rng.randrange(len(self.words))
        reach = self.edges[first] + (width - FRAME_WIDTH) * cap / CAP_HEIGHT / stretch
        last = int(np.searchsorted(self.edges, reach)) - 1
        if last <= first:
            return None
        xs = np.linspace(self.edges[first], self.edges[last], 5)
        ys = np.interp(xs, *self.trace.baseline.T) + cap * rng.gauss(0, 0.04)
        ink = self.ink if rng.random() < 0.4 else wear.scan(self.ink, 1.0, rng)
        return Sample(
            straighten(ink, np.stack([xs, ys], axis=1), cap, stretch), " ".join(self.words[first:last])
        )


def load_real_lines(folder: Path, alphabet: str) -> list[RealLine]:
    """Each NAME.png with its NAME.gt.txt, less those whose words cannot be told apart."""
    lines = []
    for pair in pairs_in(folder):
        trace = pair.trace() if pair.text and set(alphabet).issuperset(pair.text) else None
        if trace and (edges := _word_edges(pair.ink, trace, pair.text.split())):
            lines.append(RealLine(pair.ink, trace, pair.text.split(), edges))
    return lines


def _word_edges(ink: Ink, trace: Trace, words: list[str]) -> list[float]:
    """The middles of the widest gaps, if they part the line in the proportions of the words."""
    band = cv2.medianBlur(straighten(ink, trace.baseline, trace.cap_height), 3)[6:26]
    gaps = np.flatnonzero(np.diff(band.max(axis=0) < 60, prepend=False, append=False)).reshape(-1, 2)
    gaps = gaps[(gaps[:, 0] > 0) & (gaps[:, 1] < band.shape[1])]
    if len(gaps) < len(words) - 1:
        return []
    widest = gaps[np.argsort(gaps[:, 0] - gaps[:, 1])[: len(words) - 1]]
    edges = np.array([0, *np.sort(widest.mean(axis=1)), band.shape[1]])
    letters = np.array([len(word) + 1 for word in words])
    if np.abs(np.diff(edges) / edges[-1] * letters.sum() - letters).max() > 0.9:
        return []
    return list(trace.baseline[0, 0] + edges * trace.cap_height / CAP_HEIGHT)
