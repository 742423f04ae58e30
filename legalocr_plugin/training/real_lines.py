"""Scanned lines with their transcriptions, to mix with the rendered ones."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CAP_HEIGHT, FRAME_WIDTH, straighten
from legalocr_plugin.segment.clean import to_ink
from legalocr_plugin.segment.lines import Trace, find_lines
from legalocr_plugin.segment.marks import USUAL_CAP_HEIGHT
from legalocr_plugin.training import wear
from legalocr_plugin.training.line_samples import Sample

CAPS_IN_A_LINE_IMAGE = 2  # a first guess, which the line finder then refines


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
    for truth in sorted(folder.glob("*.gt.txt")):
        words = truth.read_text("utf-8").split()
        ink = to_ink(
            np.asarray(Image.open(truth.with_name(truth.name.replace(".gt.txt", ".png"))).convert("L"))
        )
        traces = find_lines(ink, USUAL_CAP_HEIGHT * CAPS_IN_A_LINE_IMAGE / len(ink)).traces
        if words and traces and set(alphabet).issuperset("".join(words)):
            trace = max(traces, key=lambda trace: trace.length)
            if edges := _word_edges(ink, trace, words):
                lines.append(RealLine(ink, trace, words, edges))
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
