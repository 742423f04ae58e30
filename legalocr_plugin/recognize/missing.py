"""Name the language of a page that the configured ones cannot read."""

from collections.abc import Sequence

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import turned_over
from legalocr_plugin.recognize.ctc import best_path
from legalocr_plugin.recognize.model import LineModel, line_model
from legalocr_plugin.recognize.reader import ReadLine
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.settings import SCRIPTS

LONG = 8  # cap heights: too long for a signature, and enough to tell a script by
SAMPLED_LINES = 3
RECOGNISED = 0.45  # the mean chance of a line's letters, counting those of the script alone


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
    for way in (crops, [turned_over(crop) for crop in crops]):
        read = [(frames, best_path(frames.letters, model.alphabet, 0.5)) for frames in model.read(way)]
        words = [(each, frames) for frames, stretches in read for each in stretches]
        own = [
            each.chance ** (1 / len(each.text)) * frames.writing[each.frames, Writing.LEGIBLE].sum()
            for each, frames in words
            if not each.text.isascii()
        ]
        fits.append(sum(own) / max(1, sum(len(each.text) for each, _ in words)))
    return max(fits)
