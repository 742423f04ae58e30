"""The main paper's engine: cut lines into characters, classify each, and part the words."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from legalocr_plugin.document import Reading
from legalocr_plugin.pixels import Floats, Grey, Ink
from legalocr_plugin.recognize.choose import Choice, Doubt, Weights, choose, term
from legalocr_plugin.recognize.classifier import Classifier
from legalocr_plugin.recognize.crop import straighten, turned_over
from legalocr_plugin.recognize.lattice import Glyph, Lattice
from legalocr_plugin.recognize.model import LineModel, line_model
from legalocr_plugin.recognize.reader import SURE
from legalocr_plugin.recognize.spacing import space_chances, with_lost_spaces
from legalocr_plugin.recognize.upright import upright_parts
from legalocr_plugin.recognize.words import LEADERS, Token, on_the_page
from legalocr_plugin.segment.characters import ZOOM, pieces_of
from legalocr_plugin.segment.lines import Trace

# The classifier sees one letter at a time, so the language has more to add than for the line CNN.
WEIGHTS = Weights(spelling=0.4, shape=0.3, per_letter=2.0, longest_odds=50, odds_of_a_name=10)
SURE_SPACE = 0.98
LEGIBLE, PLAINLY_UPRIGHT = 0.45, 0.9  # mean chances of a line's characters
LINES_TURNED_OVER = 3


@dataclass(frozen=True, eq=False)
class GlyphLine:
    trace: Trace
    crop: Ink
    lattice: Lattice

    @property
    def sure_letters(self) -> float:
        return sum(glyph.chance for glyph in self.lattice.best if glyph.text.isalnum() and glyph.chance > 0.5)

    @property
    def sureness(self) -> float:
        """The mean chance of its ink's being read right."""
        areas = self.lattice.pieces.areas
        return float(
            sum(glyph.chance * areas[glyph.first : glyph.stop].sum() for glyph in self.lattice.best)
            / max(1, areas.sum())
        )


@dataclass(frozen=True)
class GlyphReader:
    classifier: Classifier

    def look(self, ink: Ink, traces: Sequence[Trace]) -> list[GlyphLine]:
        return [
            self._read(trace, straighten(ink, trace.baseline, trace.cap_height, zoom=ZOOM))
            for trace in traces
        ]

    def upside_down(self, lines: Sequence[GlyphLine]) -> bool:
        """Its longest lines read better when they are turned over."""
        longest = sorted(lines, key=lambda line: -line.crop.shape[1])[:LINES_TURNED_OVER]
        if all(line.sureness > PLAINLY_UPRIGHT for line in longest):
            return False
        turned = (self._read(line.trace, turned_over(line.crop, ZOOM)) for line in longest)
        return (
            sum(line.sure_letters for line in turned) > 1.1 * sum(line.sure_letters for line in longest) + 1
        )

    def _read(self, trace: Trace, crop: Ink) -> GlyphLine:
        return GlyphLine(trace, crop, Lattice.of(pieces_of(crop), self.classifier))


class Group(NamedTuple):
    """The glyphs between two sure spaces."""

    line: GlyphLine
    glyphs: list[Glyph]
    spaces: dict[int, float]  # the chance of one, before each glyph's first piece

    @property
    def text(self) -> str:
        return "".join(" " * (self.spaces.get(glyph.first, 0) > 0.5) + glyph.text for glyph in self.glyphs)

    @property
    def chance(self) -> float:
        spacing = math.prod(max(chance, 1 - chance) for chance in self.spaces.values())
        return spacing * math.prod(glyph.chance for glyph in self.glyphs)


def read_page(grey: Grey, classifier: Classifier) -> Reading:
    language, readings = line_model("eng"), []
    for part in upright_parts(grey, GlyphReader(classifier)):
        spaces = space_chances([line.lattice.best for line in part.lines])
        groups = [group for pair in zip(part.lines, spaces, strict=True) for group in _groups(*pair)]
        tokens: dict[GlyphLine, list[Token]] = {}
        for group, choice in zip(groups, _settled(groups, language), strict=True):
            tokens.setdefault(group.line, []).extend(_tokens(group, choice, language))
        for line, read in tokens.items():
            kept = list(_without_leaders(read, legible=line.sureness > LEGIBLE))
            readings.append(
                on_the_page(kept, [(token.first, token.last) for token in kept], line.trace, part.view)
            )
    return Reading.joined(readings)


def _groups(line: GlyphLine, spaces: Floats) -> Iterator[Group]:
    glyphs = line.lattice.best
    cuts = (np.flatnonzero(spaces > SURE_SPACE) + 1).tolist()
    for start, stop in pairwise([0, *cuts, len(glyphs)] if glyphs else []):
        yield Group(
            line,
            glyphs[start:stop],
            {glyphs[at].first: float(spaces[at - 1]) for at in range(start + 1, stop)},
        )


def _settled(groups: Sequence[Group], language: LineModel) -> list[Choice]:
    """The text of each group: as it was read if that is sure, or else as the language would have it."""
    choices = [Choice(group.text, group.chance, (group.chance,)) for group in groups]
    texts = ["", *(choice.text for choice in choices), ""]
    doubts = {
        at: Doubt(texts[at], rivals, texts[at + 2])
        for at, (line, glyphs, spaces) in enumerate(groups)
        if choices[at].chance < SURE
        and any((rivals := line.lattice.rivals(glyphs[0].first, glyphs[-1].stop, spaces)).values())
    }
    sure = {term(choice.text) for choice in choices if choice.chance >= SURE}
    for at, choice in zip(doubts, choose(list(doubts.values()), sure, language, WEIGHTS), strict=True):
        choices[at] = choice
    return choices


def _tokens(group: Group, choice: Choice, language: LineModel) -> Iterator[Token]:
    """Each word, on its share of the glyphs."""
    glyphs = [glyph for glyph in group.glyphs for _ in glyph.text]
    each, done = len(glyphs) / max(1, len(choice.text.replace(" ", ""))), 0
    for text, chance in zip(choice.text.split(), choice.word_chances * len(choice.text), strict=False):
        for word in with_lost_spaces(text.replace("''", '"'), language).split():
            first, last = glyphs[int((done + 0.5) * each)], glyphs[int((done + len(word) - 0.5) * each)]
            yield Token(word, first.left / ZOOM, last.right / ZOOM, chance, legible=True)
            done += len(word)


def _without_leaders(tokens: list[Token], legible: bool) -> Iterator[Token]:
    text = LEADERS.sub(lambda found: " " * len(found[0]), " ".join(token.text for token in tokens))
    offset = 0
    for token in tokens:
        step = (token.last - token.first) / len(token.text)
        for found in re.finditer(r"\S+", text[offset : offset + len(token.text)]):
            first, last = (token.first + at * step for at in found.span())
            yield Token(found[0], first, last, token.chance, legible)
        offset += len(token.text) + 1
