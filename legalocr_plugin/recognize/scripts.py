"""Read a page in several scripts: each line by the model that makes most of it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.choose import Choice
from legalocr_plugin.recognize.crop import FRAME_WIDTH
from legalocr_plugin.recognize.ctc import Stretch
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.recognize.reader import SURE, LineReader, ReadLine, reworded
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.band import whole_lines
from legalocr_plugin.segment.lines import Trace, find_lines
from legalocr_plugin.segment.marks import USUAL_CAP_HEIGHT

LATIN_WORD = re.compile("[A-Za-z]{2}")


@dataclass(frozen=True)
class ScriptReader(LineReader):
    """`model` is English, if that is among the languages, and otherwise the first of `scripts`."""

    scripts: Sequence[LineModel]

    def look(self, ink: Ink, traces: Sequence[Trace]) -> list[ReadLine]:
        first = {id(line.trace): line for line in super().look(ink, traces)} if self.model.english else {}
        plain = {key: line for key, line in first.items() if _is_english(line)}
        rest = whole_lines([trace for trace in traces if id(trace) not in plain])
        readings = (LineReader(m).look(ink, [m.cut.placed(ink, t) for t in rest]) for m in self.scripts)
        lines = [_best(rivals, first.get(id(trace))) for trace, *rivals in zip(rest, *readings, strict=True)]
        for line in lines if self.model.english else ():
            line.stretches = [self._in_english(ink, line, each) for each in line.stretches]
        return _without_signs([*plain.values(), *lines])

    def _in_english(self, ink: Ink, line: ReadLine, stretch: Stretch) -> Stretch:
        """A script's model reads Latin letters too, but the English one is better, on a cut of its own."""
        if line.model.english or not (stretch.text.isascii() and LATIN_WORD.search(stretch.text)):
            return stretch
        cap, band = line.trace.cap_height, line.trace.box.grown(0.6 * line.trace.cap_height)
        left, right = (line.x_of(frame * FRAME_WIDTH) for frame in (stretch.start, stretch.stop))
        word = np.pad(ink[band._replace(left=left, right=right).pixels], round(cap))
        found = super().look(word, find_lines(word, 1.2 * USUAL_CAP_HEIGHT / cap).traces)
        read = max(found, key=lambda each: each.sure_letters).stretches if found else []
        text, chance = " ".join(each.text for each in read), math.prod(each.chance for each in read)
        alike = Levenshtein.normalized_distance(text, stretch.text) < 0.4
        return reworded(stretch, Choice(text, chance, ())) if alike and chance >= SURE else stretch


def _without_signs(lines: list[ReadLine]) -> list[ReadLine]:
    """A row of subscripts can pass for a few Latin letters, and an English word is in its line already."""
    whole = {id(trace) for trace in whole_lines([line.trace for line in lines])}
    bands = [line.trace.box.grown(line.trace.cap_height) for line in lines if not line.model.english]

    def is_part(trace: Trace) -> bool:
        return any(band.contains(trace.box.centre) and band.width > 2 * trace.length for band in bands)

    return [line for line in lines if id(line.trace) in whole or not is_part(line.trace)]


def _is_english(line: ReadLine) -> bool:
    words = zip(line.stretches, line.writing, strict=True)
    fitting = [each.chance > 0.5 and kinds[Writing.LEGIBLE] > 0.9 for each, kinds in words]
    return bool(fitting) and all(fitting) and line.frames.writing[:, Writing.FOREIGN].max() < 0.5


def _best(rivals: list[ReadLine], english: ReadLine | None) -> ReadLine:
    line = max(rivals, key=lambda each: _own(each) * (0.2 + _certainty(each)))
    latin = all(each.text.isascii() for each in line.stretches)
    return english if english and (latin or _own(line) < min(0.5, _own(english))) else line


def _own(line: ReadLine) -> float:
    """The share of it that its model takes for its own script, either way up."""
    return 1 - float(line.frames.writing[:, Writing.FOREIGN].mean())


def _certainty(line: ReadLine) -> float:
    chances = line.frames.letters
    spoken = chances[chances[:, -1] < 0.5]
    return float(spoken.max(axis=1).mean()) if len(spoken) else 0
