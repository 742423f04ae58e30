"""A court's lines, ready to be cut for the reader, and parted into those to learn from and to judge by."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CAP_HEIGHT, FRAME_WIDTH, straighten
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.training.line_samples import Sample
from legalocr_plugin.training.pairs import Pair

WIDEST = 2560  # columns of a crop: about 200 letters
HELD_BACK = 0.25  # of the documents
FEWEST_LINES = 10  # on each side


@dataclass(frozen=True, eq=False)
class Example:
    document: str
    ink: Ink
    trace: Trace
    text: str

    @property
    def width(self) -> int:
        return round(self.trace.length * CAP_HEIGHT / self.trace.cap_height)

    def plain(self) -> Sample:
        return Sample(straighten(self.ink, self.trace.baseline, self.trace.cap_height), self.text)

    def varied(self, room: int, rng: Random) -> Ink:
        """As another look of the line finder might have cut it, in no more than `room` columns."""
        size, cap = rng.lognormvariate(0, 0.07), self.trace.cap_height
        baseline = np.add(self.trace.baseline, [0, cap * rng.gauss(0, 0.04)])
        stretch = min(rng.lognormvariate(0, 0.07), size * (room - 1) / self.width)
        return straighten(self.ink, baseline, cap * size, stretch)


def examples_of(pairs: Iterable[Pair], alphabet: str) -> Iterator[Example]:
    """Less those with no line in them, with letters that the model lacks, or with more than could fit."""
    for pair in pairs:
        if pair.text and set(pair.text) <= set(alphabet) and (trace := pair.trace()):
            example = Example(pair.document, pair.ink, trace, pair.text)
            if 1.3 * FRAME_WIDTH * len(pair.text) < example.width <= WIDEST:
                yield example


def parted(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those held back.

    A document's name decides, so the model in use has not learnt from what it is judged by next month.
    """
    lots = {each.document: zlib.crc32(each.document.encode()) / 2**32 for each in examples}
    ranked = sorted(lots[each.document] for each in examples)
    if len(ranked) >= 2 * FEWEST_LINES:
        limit = min(max(HELD_BACK, ranked[FEWEST_LINES - 1]), ranked[-FEWEST_LINES] - 1e-12)
        held_back = [each for each in examples if lots[each.document] <= limit]
        if len(held_back) >= FEWEST_LINES:
            return [each for each in examples if lots[each.document] > limit], held_back
    raise LegalOcrError(
        f"there are {len(examples)} usable lines from {len(lots)} documents. Learning needs "
        f"{FEWEST_LINES} to learn from, and {FEWEST_LINES} from other documents to judge by."
    )
