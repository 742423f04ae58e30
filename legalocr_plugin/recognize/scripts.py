"""Read a page in several scripts: each line by the model that makes most of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.choose import Choice
from legalocr_plugin.recognize.crop import FRAME_WIDTH
from legalocr_plugin.recognize.ctc import Stretch, best_path
from legalocr_plugin.recognize.model import LineModel, line_model
from legalocr_plugin.recognize.reader import SURE, LineReader, ReadLine, reworded
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.band import whole_lines
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.settings import SCRIPTS

LONG = 8  # cap heights: too long for a signature, and enough to tell a script by
SAMPLED_LINES = 3
RECOGNISED = 0.45  # the mean chance of a line's letters, counting those of the script alone


@dataclass(frozen=True)
class ScriptReader(LineReader):
    """`model` is English, if that is among the languages, and otherwise the first of `scripts`."""

    scripts: Sequence[LineModel]

    def look(self, ink: Ink, traces: Sequence[Trace]) -> list[ReadLine]:
        english = super().look(ink, traces) if self.model.english else []
        plain = [line for line in english if _is_english(line)]
        taken = {id(line.trace) for line in plain}
        rest = whole_lines([trace for trace in traces if id(trace) not in taken])
        readings = (LineReader(m).look(ink, [m.cut.placed(ink, t) for t in rest]) for m in self.scripts)
        first = {id(line.trace): line for line in english}
        lines = [
            _best([*rivals], first.get(id(trace))) for trace, *rivals in zip(rest, *readings, strict=True)
        ]
        # A row of subscripts can pass for a few Latin letters.
        whole = {id(trace) for trace in whole_lines([line.trace for line in (*plain, *lines)])}
        long = [line.trace.box.grown(line.trace.cap_height) for line in lines if not line.model.english]
        return [
            line
            for line in (*plain, *lines)
            if id(line.trace) in whole
            or not any(
                box.contains(line.trace.box.centre) and box.width > 2 * line.trace.length for box in long
            )
        ]


def _is_english(line: ReadLine) -> bool:
    words = zip(line.stretches, line.writing, strict=True)
    fitting = [each.chance > 0.5 and kinds[Writing.LEGIBLE] > 0.9 for each, kinds in words]
    return bool(fitting) and all(fitting) and line.frames.writing[:, Writing.FOREIGN].max() < 0.5


def _best(rivals: list[ReadLine], english: ReadLine | None) -> ReadLine:
    line = max(rivals, key=lambda each: _own(each) * (0.2 + _certainty(each)))
    if not english:
        return line
    # A script's model reads Latin letters too, but the English one reads them better.
    if all(each.text.isascii() for each in line.stretches) or _own(line) < min(0.5, _own(english)):
        return english
    for at, stretch in enumerate(line.stretches):
        same = [each for each in english.stretches if _coincide(_span(line, stretch), _span(english, each))]
        if stretch.text.isascii() and same and same[0].chance >= SURE > stretch.chance:
            line.stretches[at] = reworded(stretch, Choice(same[0].text, same[0].chance, ()))
    return line


def _own(line: ReadLine) -> float:
    """The share of it that its model takes for its own script, either way up."""
    return 1 - float(line.frames.writing[:, Writing.FOREIGN].mean())


def _certainty(line: ReadLine) -> float:
    chances = line.frames.letters
    spoken = chances[chances[:, -1] < 0.5]
    return float(spoken.max(axis=1).mean()) if len(spoken) else 0


def _span(line: ReadLine, stretch: Stretch) -> tuple[float, float]:
    return line.x_of(stretch.frames[0] * FRAME_WIDTH), line.x_of((stretch.frames[-1] + 1) * FRAME_WIDTH)


def _coincide(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return min(one[1], other[1]) - max(one[0], other[0]) > 0.6 * (max(*one, *other) - min(*one, *other))


def missing_language(ink: Ink, lines: Sequence[ReadLine], known: Sequence[str]) -> str:
    """That of the lines which no model at work could read, if another model can."""
    unread = [
        line.trace
        for line in lines
        if line.trace.length > LONG * line.trace.cap_height
        and line.frames.writing[:, Writing.LEGIBLE].mean() < 0.4
    ]
    if len(unread) < 2:
        return ""
    sample = sorted(unread, key=lambda trace: -trace.length)[:SAMPLED_LINES]
    fits = {each: _fit(ink, sample, line_model(each)) for each in SCRIPTS if each not in known}
    return max((each for each in fits if fits[each] > RECOGNISED), key=fits.__getitem__, default="")


def _fit(ink: Ink, traces: Sequence[Trace], model: LineModel) -> float:
    """Either way up: the English model cannot tell which way another script stands."""
    placed = (model.cut.placed(ink, trace) for trace in traces)
    crops = [model.crop(ink, trace.baseline, trace.cap_height) for trace in placed]
    fits = []
    for way in (crops, [np.roll(crop[::-1, ::-1], -2, axis=0) for crop in crops]):
        read = [(frames, best_path(frames.letters, model.alphabet, 0.5)) for frames in model.read(way)]
        words = [(each, frames) for frames, stretches in read for each in stretches]
        own = [
            each.chance ** (1 / len(each.text)) * frames.writing[each.frames, Writing.LEGIBLE].sum()
            for each, frames in words
            if not each.text.isascii()
        ]
        fits.append(sum(own) / max(1, sum(len(each.text) for each, _ in words)))
    return max(fits)
