"""Read traced lines: once quickly, then the doubtful words again, with more care."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.choose import Choice, Doubt, Weights, choose, term
from legalocr_plugin.recognize.crop import CAP_HEIGHT, FRAME_WIDTH
from legalocr_plugin.recognize.ctc import SURE_SPACE, Stretch, best_path, rivals
from legalocr_plugin.recognize.model import Frames, LineModel
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.lines import Trace

SURE = 0.95  # a word this likely is taken as read
HOPELESS, SETTLED = 0.02, 0.85  # between these, once the language has had its say, it is read again
LIKELY_SPACE = 0.6  # other scripts have so few sure ones that a whole line would be a single doubt
CONTEXT = 2  # cap heights on each side of a word that is looked at again
# Other ways to cut the same word: a factor on the cap height, a shift in cap heights, a stretch.
SECOND_LOOKS = ((0.93, -0.03, 1.0), (1.06, 0.03, 1.22))


@dataclass(eq=False)
class ReadLine:
    trace: Trace
    crop: Ink
    frames: Frames
    stretches: list[Stretch]
    model: LineModel

    @property
    def sure_letters(self) -> float:
        """How many of its letters and digits are likely to be right."""
        return sum(each.chance * sum(map(str.isalnum, each.text)) for each in self.stretches)

    def x_of(self, column: float) -> float:
        """Where a column of the crop lies in the view."""
        return float(self.trace.baseline[0, 0] + column * self.trace.cap_height / CAP_HEIGHT)

    @cached_property
    def writing(self) -> list[list[float]]:
        """For each stretch, the chance of each kind of Writing where its letters are."""
        spans = np.array([(each.frames[0], each.frames[-1] + 1) for each in self.stretches], int).reshape(
            -1, 2
        )
        totals = np.zeros((len(self.frames.writing) + 1, len(Writing)))
        np.cumsum(self.frames.writing, axis=0, out=totals[1:])
        return ((totals[spans[:, 1]] - totals[spans[:, 0]]) / (spans[:, 1:] - spans[:, :1])).tolist()


@dataclass(frozen=True)
class LineReader:
    model: LineModel

    def look(self, ink: Ink, traces: Sequence[Trace]) -> list[ReadLine]:
        model = self.model
        crops = [model.crop(ink, trace.baseline, trace.cap_height) for trace in traces]
        sure_space = SURE_SPACE if model.english else LIKELY_SPACE
        return [
            ReadLine(trace, crop, frames, best_path(frames.letters, model.alphabet, sure_space), model)
            for trace, crop, frames in zip(traces, crops, model.read(crops), strict=True)
        ]

    def upside_down(self, lines: Sequence[ReadLine]) -> bool:
        votes = sum((line.frames.writing.sum(axis=0) for line in lines), np.zeros(len(Writing)))
        # On a page in a script that the model does not know, the other two are only noise.
        return bool(votes[Writing.UPSIDE_DOWN] > votes[Writing.LEGIBLE] + 0.1 * votes[Writing.FOREIGN])


def settle_doubts(ink: Ink, lines: Sequence[ReadLine], model: LineModel, weights: Weights) -> None:
    """Put the best reading, and its chance, in the place of each doubtful stretch."""
    sure = {term(stretch.text) for line in lines for stretch in line.stretches if stretch.chance >= SURE}
    places = [
        (line, at)
        for line in lines
        for at, stretch in enumerate(line.stretches)
        if stretch.chance < SURE and line.writing[at][Writing.FOREIGN] < 0.9
    ]
    doubts = [_doubt(line, at, model) for line, at in places]
    choices = choose(doubts, sure, model, weights)

    # In the other scripts so many words are in doubt that a second look would double the time.
    again = [n for n, choice in enumerate(choices) if model.english and HOPELESS < choice.chance < SETTLED]
    looks = [_look(ink, *places[n], *way) for n in again for way in SECOND_LOOKS]
    seen = zip(model.read([crop for crop, _ in looks]), looks, strict=True)
    views = [rivals(frames.letters[span], model.alphabet) for frames, (_, span) in seen]
    count = len(SECOND_LOOKS)
    pooled = [_pooled(doubts[n], views[at * count : (at + 1) * count]) for at, n in enumerate(again)]
    for n, choice in zip(again, choose(pooled, sure, model, weights), strict=True):
        choices[n] = choice

    for (line, at), choice in zip(places, choices, strict=True):
        line.stretches[at] = reworded(line.stretches[at], choice)


def _doubt(line: ReadLine, at: int, model: LineModel) -> Doubt:
    stretch, texts = line.stretches[at], ["", *(other.text for other in line.stretches), ""]
    return Doubt(
        texts[at], rivals(line.frames.letters[stretch.start : stretch.stop], model.alphabet), texts[at + 2]
    )


def _pooled(doubt: Doubt, views: list[dict[str, float]]) -> Doubt:
    views = [doubt.rivals, *views]
    texts = dict.fromkeys(text for view in views for text in view)
    return replace(
        doubt, rivals={text: sum(view.get(text, 0) for view in views) / len(views) for text in texts}
    )


def _look(ink: Ink, line: ReadLine, at: int, size: float, drop: float, widen: float) -> tuple[Ink, slice]:
    """Another crop around a stretch, and the frames of it that hold the stretch."""
    stretch = line.stretches[at]
    cap, (xs, ys) = line.trace.cap_height, line.trace.baseline.T
    left, right = (line.x_of(frame * FRAME_WIDTH) for frame in (stretch.start - 0.5, stretch.stop + 0.5))
    ends = np.array([max(xs[0], left - CONTEXT * cap), min(xs[-1], right + CONTEXT * cap)])
    crop = line.model.crop(
        ink, np.stack([ends, np.interp(ends, xs, ys) + drop * cap], axis=1), size * cap, widen
    )
    first, last = (
        max(0, round((x - ends[0]) * CAP_HEIGHT * widen / (size * cap * FRAME_WIDTH))) for x in (left, right)
    )
    return crop, slice(first, last)


def reworded(stretch: Stretch, choice: Choice) -> Stretch:
    at = np.linspace(0, len(stretch.frames) - 1, len(choice.text))
    frames = np.interp(at, np.arange(len(stretch.frames)), stretch.frames).round().astype(int).tolist()
    return Stretch(
        stretch.start, stretch.stop, choice.text, frames or stretch.frames, choice.chance, choice.word_chances
    )
