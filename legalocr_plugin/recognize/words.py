"""From a read line to words with boxes on the page, and to regions that could not be read."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from legalocr_plugin.bidi import RIGHT_TO_LEFT, flipped, reordered
from legalocr_plugin.document import Line, Reading, Word
from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CAP_HEIGHT, FRAME_WIDTH, baseline_row
from legalocr_plugin.recognize.reader import ReadLine
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.segment.view import View

ASCENT, DESCENT = 1.08, 0.3  # of a word's box, in cap heights
SIGNS = 0.2  # more on each side, for the vowel signs and dots of other scripts
WIDEST_LETTER = 22  # in crop columns
GUESS = 0.15  # a line with no word likelier than this is a drawing, a stamp or a hand
SCRIPT_GUESS = 0.01  # their words are long, and the model also says whether a line is in its script
LONG_WORD = 10  # letters
LEADERS = re.compile(r"(?:[._] ?){5,}|_{2,}|(?:[-=–—] ?){4,}|(?<!\S)[|_]+(?!\S)")

Span = tuple[float, float]  # columns of a crop


class Token(NamedTuple):
    text: str
    first: float  # the crop columns at which its first and last letters were read
    last: float
    chance: float
    legible: bool


def reading_of(line: ReadLine, view: View) -> Reading:
    tokens = _tokens(line)
    if not tokens and line.frames.writing[:, Writing.LEGIBLE].mean() < 0.5:
        return on_the_page([Token("", 0, 0, 0, legible=False)], [(0, line.crop.shape[1])], line.trace, view)
    spans = _spans(tokens, line.crop)
    if line.model.english:
        return on_the_page(tokens, spans, line.trace, view)
    placed = _as_written(list(zip(tokens, spans, strict=True)), line.model.leftward)
    return on_the_page([token for token, _ in placed], [span for _, span in placed], line.trace, view, SIGNS)


def on_the_page(
    tokens: list[Token], spans: list[Span], trace: Trace, view: View, signs: float = 0
) -> Reading:
    """The tokens of a line, given the crop columns that each covers."""
    placed = list(zip(tokens, _boxes(trace, spans, signs), strict=True))
    words = tuple(
        Word(token.text, box.moved(view.to_page), token.chance) for token, box in placed if token.legible
    )
    runs = groupby(placed, lambda pair: pair[0].legible)
    unread = [Box.around(box for _, box in run) for legible, run in runs if not legible]
    height = (ASCENT + DESCENT + 2 * signs) * trace.cap_height
    return Reading(  # anything smaller than two letters is a blot, not writing
        (Line(words, height, (view.angle + trace.angle) % 360),) if words else (),
        tuple(box.moved(view.to_page) for box in unread if box.area > 1.5 * height**2),
    )


def _as_written(placed: list[tuple[Token, Span]], from_the_right: bool) -> list[tuple[Token, Span]]:
    """In logical order and NFC. The network reads from the left, and may give a vowel sign in two parts."""
    if from_the_right and any(RIGHT_TO_LEFT.search(token.text) for token, _ in placed):
        turned = [(token._replace(text=flipped(token.text)), span) for token, span in placed]
        placed = reordered(turned, lambda pair: pair[0].text)
    return [(token._replace(text=unicodedata.normalize("NFC", token.text)), span) for token, span in placed]


def _tokens(line: ReadLine) -> list[Token]:
    text = LEADERS.sub(
        lambda found: " " * len(found[0]), " ".join(stretch.text for stretch in line.stretches)
    )
    tokens, offset = [], 0
    for stretch, legible in zip(line.stretches, _legible(line), strict=True):
        for found in re.finditer(r"\S+", text[offset : offset + len(stretch.text)]):
            first, last = (
                (stretch.frames[at] + 0.5) * FRAME_WIDTH for at in (found.start(), found.end() - 1)
            )
            index = stretch.text.count(" ", 0, found.start())
            chance = stretch.word_chances[index] if stretch.word_chances else stretch.chance
            tokens.append(Token(found[0], first, last, chance, legible))
        offset += len(stretch.text) + 1
    return tokens


def _legible(line: ReadLine) -> Iterator[bool]:
    """For each stretch, whether it is a reading and not a guess."""
    whole = (line.frames.writing.sum(axis=0) / len(line.frames.writing)).tolist()
    guess = GUESS if line.model.english else SCRIPT_GUESS
    # A web address is unlikely to be right in every one of its letters, however clear it is.
    hopeless = all(each.chance < guess ** max(1, len(each.text) / LONG_WORD) for each in line.stretches)
    for stretch, own in zip(line.stretches, line.writing, strict=True):
        # One word alone can pass for print in a line of handwriting, or the reverse.
        _, upside_down, foreign = ((a + b) / 2 for a, b in zip(own, whole, strict=True))
        # A page number or a lone capital looks much the same either way up.
        doubt = foreign + upside_down * (len(line.frames.writing) > 40)
        filled_in_by_hand = own[Writing.FOREIGN] > 0.3 and stretch.chance < GUESS
        yield not (hopeless or filled_in_by_hand or doubt > (0.85 if stretch.chance > 0.9 else 0.5))


def _spans(tokens: list[Token], crop: Ink) -> list[Span]:
    """The columns of each token's ink: it ends at the widest blank before the next token."""
    base = baseline_row(len(crop))
    blank = crop[base - CAP_HEIGHT : base - 1].max(axis=0) < 100
    runs = [found.span() for found in re.finditer(b"\1+", blank.tobytes())]
    ends = [end for _, end in runs]
    letters = [0, *(column for token in tokens for column in (token.first, token.last)), len(blank)]
    gaps = []
    for left, right in zip(letters[::2], letters[1::2], strict=True):
        between = [
            run for run in runs[bisect_right(ends, left) : bisect_right(ends, right) + 1] if run[0] < right
        ]
        gaps.append(max(between, key=lambda run: run[1] - run[0], default=((left + right) / 2,) * 2))
    spans = []
    for token, (before, after) in zip(tokens, pairwise(gaps), strict=False):
        left, right = max(before[1], token.first - WIDEST_LETTER), min(after[0], token.last + WIDEST_LETTER)
        spans.append((left, right) if right > left else (token.first - 2, token.last + 2))
    return spans


def _boxes(trace: Trace, spans: list[Span], signs: float) -> list[Box]:
    cap, baseline = trace.cap_height, trace.baseline
    xs = baseline[0, 0] + np.reshape(spans, (-1, 2)) * (cap / CAP_HEIGHT)
    ends = zip(xs.tolist(), np.interp(xs, baseline[:, 0], baseline[:, 1]).tolist(), strict=True)
    above, below = (ASCENT + signs) * cap, (DESCENT + signs) * cap
    return [Box(left, min(ys) - above, right, max(ys) + below) for (left, right), ys in ends]
