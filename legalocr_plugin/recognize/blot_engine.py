"""The glyph engine for Telugu and Urdu: match connected components, and look up bodies with their marks."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from legalocr_plugin.document import Reading
from legalocr_plugin.geometry import Box
from legalocr_plugin.models import SHIPPED
from legalocr_plugin.pixels import Floats, Grey, Ink
from legalocr_plugin.recognize.crop import CAP_HEIGHT, baseline_row, straighten, turned_over
from legalocr_plugin.recognize.cut import Cut
from legalocr_plugin.recognize.glyph_book import glyph_book
from legalocr_plugin.recognize.templates import MATCHES
from legalocr_plugin.recognize.upright import upright_parts
from legalocr_plugin.recognize.words import SIGNS, Token, on_the_page
from legalocr_plugin.segment.band import whole_lines
from legalocr_plugin.segment.blots import Blot, blots_of, marks_around
from legalocr_plugin.segment.lines import Trace

ROWS, ZOOM = 60, 2
# What each adds to a fringe distance: a square cap height out of place, wrong marks, and a rare unit.
OFF_PLACE, OTHER_MARKS, RARE = 2.0, 9.0, 0.035
EVEN_ODDS = 1.5  # the distance at which a unit is as likely to be wrong as right
NEIGHBOURS = -1.75, 0.9  # a component whose middle is further above or below belongs to another line
SPACE, REACH_OF_A_SUBSCRIPT = 0.3, 0.45  # in cap heights
SUBSCRIPT = re.compile("([\u0c3e-\u0c4c\u0c02]+)((?:\u0c4d.)+)")  # printed after the vowel, stored before it
ENDS_A_WORD = re.compile("[بپتٹثجچحخسشصضطظعغفقکگلمنہھیےں۔،؟]$")  # it would have joined a further letter


class Unit(NamedTuple):
    text: str
    box: Box
    chance: float


@dataclass(frozen=True, eq=False)
class BlotLine:
    trace: Trace
    crop: Ink
    units: list[Unit]

    @property
    def sure_letters(self) -> float:
        return sum(unit.chance for unit in self.units if unit.text[-1].isalpha() or len(unit.text) > 1)


class BlotReader:
    def __init__(self, language: str, match: str) -> None:
        self._book, self._match, self._cut = glyph_book(language), MATCHES[match], Cut.of(SHIPPED / language)
        self._templates = self._factors(self._book.shapes)[1]

    def look(self, ink: Ink, traces: Sequence[Trace]) -> list[BlotLine]:
        placed = [self._cut.placed(ink, trace) for trace in whole_lines(traces)]
        crops = [straighten(ink, each.baseline, each.cap_height, zoom=ZOOM, rows=ROWS) for each in placed]
        return [BlotLine(trace, crop, self._units(crop)) for trace, crop in zip(placed, crops, strict=True)]

    def upside_down(self, lines: Sequence[BlotLine]) -> bool:
        longest = sorted(lines, key=lambda line: -line.crop.shape[1])[:3]
        turned = (self._units(turned_over(line.crop, ZOOM)) for line in longest)
        upright = sum(unit.chance for line in longest for unit in line.units)
        return sum(unit.chance for units in turned for unit in units) > 1.2 * upright + 1

    def _units(self, crop: Ink) -> list[Unit]:
        found = blots_of(crop, ZOOM * baseline_row(ROWS), ZOOM * CAP_HEIGHT)
        if not (blots := [each for each in found if NEIGHBOURS[0] < each.box.centre[1] < NEIGHBOURS[1]]):
            return []
        book, places = self._book, np.array([blot.place for blot in blots], np.float32)
        distances = self._factors(np.stack([blot.shape for blot in blots]))[0] @ self._templates.T
        distances += OFF_PLACE * sum((places[:, None, at] - book.places[:, at]) ** 2 for at in range(3))
        # A full stop has a dot's shape, but nothing above or below it.
        left, _, right, _ = np.array([blot.box for blot in blots]).T
        stacked = ((left < right[:, None]) & (left[:, None] < right)).sum(axis=1) > 1
        is_mark = book.is_mark[distances.argmin(axis=1)] & stacked
        marks: dict[int, list[Blot]] = {at: [] for at in np.flatnonzero(~is_mark).tolist()}
        for mark in compress(blots, is_mark if marks else ()):
            marks[min((_apart(mark, blots[at]), at) for at in marks)[1]].append(mark)
        return [self._looked_up(blots[at], own, distances[at]) for at, own in marks.items()]

    def _looked_up(self, body: Blot, marks: list[Blot], distances: Floats) -> Unit:
        book = self._book
        rows = np.flatnonzero(distances[book.bodies] < distances[book.bodies].min() + 1)
        wrong_marks = ((book.marks[rows] - marks_around(body, marks)) ** 2).sum(axis=1)
        costs = distances[book.bodies[rows]] + OTHER_MARKS * wrong_marks + RARE * book.rarity[rows]
        box = Box.around(blot.box for blot in (body, *marks))
        return Unit(
            str(book.texts[rows[costs.argmin()]]), box, float(1 / (1 + (costs.min() / EVEN_ODDS) ** 4))
        )

    def _factors(self, shapes: Ink) -> tuple[Floats, Floats]:
        return self._match.factors(np.stack([self._match.normalised(np.pad(shape, 1)) for shape in shapes]))


@cache
def blot_reader(language: str, match: str) -> BlotReader:
    return BlotReader(language, match)


def read_page(grey: Grey, language: str, match: str = "fringe-nonlinear") -> Reading:
    readings = []
    for part in upright_parts(grey, blot_reader(language, match)):
        for line in part.lines:
            tokens = list(_tokens(line.units, leftward=language == "urd"))
            spans = [(token.first, token.last) for token in tokens]
            readings.append(on_the_page(tokens, spans, line.trace, part.view, SIGNS))
    return Reading.joined(readings)


def _apart(mark: Blot, body: Blot) -> float:
    """A mark lies above or below its body, seldom beside it."""
    if not mark.box.grown(1.5).overlap(body.box):
        return np.inf
    return float((abs(body.points[::3] - mark.box.centre) @ [2.5, 1]).min())


def _tokens(units: list[Unit], leftward: bool) -> Iterator[Token]:
    units = sorted(units, key=lambda unit: -unit.box.right if leftward else _place_in_line(unit))
    cuts = [
        at
        for at, (unit, following) in enumerate(pairwise(units), 1)
        if _parted(Box.around(each.box for each in units[max(0, at - 3) : at]), following.box)
        or (ENDS_A_WORD.search(unit.text) and following.text[0].isalnum())
    ]
    for start, stop in pairwise([0, *cuts, len(units)] if units else []):
        word, box = units[start:stop], Box.around(unit.box for unit in units[start:stop])
        text = SUBSCRIPT.sub(r"\2\1", "".join(unit.text for unit in word))
        text = re.sub(r"\d+", lambda number: number[0][:: -1 if leftward else 1], text)
        chance = float(np.prod([unit.chance for unit in word]))
        yield Token(
            unicodedata.normalize("NFC", text), CAP_HEIGHT * box.left, CAP_HEIGHT * box.right, chance, True
        )


def _place_in_line(unit: Unit) -> float:
    """A subscript follows its letter, though it may lie under it or reach round to its left."""
    return unit.box.centre[0] + REACH_OF_A_SUBSCRIPT * unit.text.startswith("\u0c4d")


def _parted(one: Box, other: Box) -> bool:
    return max(one.left, other.left) - min(one.right, other.right) > SPACE
