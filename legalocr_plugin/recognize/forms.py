"""Boxed forms: read the boxes, wipe them off the page, and put each value after its printed label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from legalocr_plugin.document import Line, Reading, Word
from legalocr_plugin.form_fields import UNTICKED
from legalocr_plugin.geometry import Box, rotation
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.filling import Filling
from legalocr_plugin.recognize.hand import SeenRow, certainly, read_words, see
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.segment.boxes import box_rows
from legalocr_plugin.segment.cells import BoxRow
from legalocr_plugin.segment.labels import Field, fields_of
from legalocr_plugin.segment.rows import phrases_of
from legalocr_plugin.segment.view import View

TOLERABLE_SKEW = 1.0  # degrees; with more, a wall leans out of its column
RULE = 0.14  # in box heights: what is wiped around the inside of a box
PRINT = 100  # of 255: darker than the grain of paper
MOST_GLANCES = 4
FEWEST_TABLE_ROWS = 3


@dataclass(frozen=True)
class Form:
    view: View  # level
    rows: list[SeenRow]

    def without_boxes(self) -> View:
        """What is left for the line engine."""
        ink = self.view.ink.copy()
        for row in (seen.row for seen in self.rows):
            for cell in row.cells:
                ink[cell.grown(RULE * row.height + 1).pixels] = 0
        return replace(self.view, ink=ink)

    def filled_in(self, printed: Reading, language: LineModel) -> Reading:
        """What was read in the view, with a line for each field in the place of its label."""
        angle = self.view.angle
        along = [line for line in printed.lines if abs((line.angle - angle + 180) % 360 - 180) < 45]
        to_level = rotation(-angle) @ self.view.to_page
        places = [(seen.row.box.moved(to_level), len(seen.row.cells)) for seen in self.rows]
        phrases = phrases_of(along, angle)
        fields, free = fields_of(places, phrases)
        taken = {word for phrase in phrases if phrase not in free for word in phrase.words}
        rest = (replace(line, words=tuple(w for w in line.words if w not in taken)) for line in printed.lines)
        lines = (*rest, *(self._line(field, language) for field in fields))
        return replace(printed, lines=tuple(line for line in lines if line.words))

    def _line(self, field: Field, language: LineModel) -> Line:
        label = [word for phrase in field.label for word in phrase.words]
        first = self.rows[field.rows[0]]
        if len(first.row.cells) > 1:
            value = list(self._value(field, " ".join(word.text for word in label), language))
        else:
            value = [self._word(*first.mark, first.row.box)] if label else []
        height = first.row.height if value or not label else field.label[0].line.height
        return Line((*label, *value), height, self.view.angle)

    def _value(self, field: Field, label: str, language: LineModel) -> Iterator[Word]:
        guess, boxes, chances = "", [], []
        rows = [self.rows[at] for at in field.rows]
        for before, seen, is_group in zip([rows[0], *rows], rows, field.groups, strict=False):
            if seen.written:
                joint = self._separator(before.row, seen.row) if is_group and guess else " "
                guess += joint + seen.guess
                boxes += [seen.row.cells[0]] * len(joint) + list(seen.row.cells)
                chances += [certainly(joint)] * len(joint) + list(seen.log_chances)
        spans = [slice(*found.span()) for found in re.finditer(r"\S+", guess)]
        choices = read_words([np.array(chances[span]) for span in spans], label, language) if spans else []
        for span, choice in zip(spans, choices, strict=True):
            yield self._word(choice.text, choice.chance, Box.around(boxes[span]))

    def _separator(self, before: BoxRow, after: BoxRow) -> str:
        """What is printed between two groups of a date or a number. Any upright stroke is a slash."""
        gap = after.cells[0]._replace(left=before.box.right, right=after.box.left)
        inside = gap.grown(-RULE * gap.height)
        ink = self.view.ink[inside.pixels]
        if not ink.size or ink.max() < PRINT:
            return ""
        _, _, width, height = cv2.boundingRect(cv2.compare(ink, ink.max() / 2, cv2.CMP_GE))
        return "/" if height > 0.3 * gap.height else "-" if width > 1.7 * height else "."

    def _word(self, text: str, chance: float, box: Box) -> Word:
        return Word(text, box.moved(self.view.to_page), chance, boxed=True)


def form_on(view: View, scale: float, skew: float, likely: Sequence[Box]) -> Form | None:
    """None if the boxes are only the cells of a table, or nothing is written in them."""
    # A glance at one place spares most tables and underlines the search of the whole page.
    glances = (_seen(view.cut(place.grown(2.2 * place.height)).ink, scale) for place in likely[:MOST_GLANCES])
    glimpsed = next((rows for rows in glances if any(len(seen.row.cells) > 2 for seen in rows)), [])
    if not any(len(seen.row.cells) > 2 for seen in _without_tables(glimpsed)):
        return None
    level = view.levelled(skew) if abs(skew) > TOLERABLE_SKEW else view
    rows = _without_tables(_seen(level.ink, scale))
    filled = any(seen.written if len(seen.row.cells) > 1 else seen.mark[0] != UNTICKED for seen in rows)
    return Form(level, rows) if filled else None


def _seen(ink: Ink, scale: float) -> list[SeenRow]:
    return [see(ink, row) for row in box_rows(ink, scale)]


def _without_tables(rows: Sequence[SeenRow]) -> list[SeenRow]:
    """Rows that share their floors and ceilings make a stack, and are judged together."""
    stacks: list[list[SeenRow]] = []
    for seen in sorted(rows, key=lambda seen: seen.row.box.top):
        if stack := next((stack for stack in stacks if _rests_on(stack[-1].row, seen.row)), None):
            stack.append(seen)
        else:
            stacks.append([seen])
    return [seen for stack in stacks if not _is_table(stack) for seen in stack]


def _rests_on(upper: BoxRow, lower: BoxRow) -> bool:
    reach = lower.box.grown(0.2 * lower.height)
    return upper.box.overlap(reach) > 0 and upper.box.bottom < reach.centre[1]


def _is_table(stack: Sequence[SeenRow]) -> bool:
    """Print in a deep grid, or several characters to a cell: the line engine reads those better."""
    by_hand = sum(seen.share_of(Filling.BY_HAND) for seen in stack)
    typed, crowded = (sum(seen.share_of(kind) for seen in stack) for kind in (Filling.TYPED, Filling.CROWDED))
    if len(stack) >= FEWEST_TABLE_ROWS:
        return typed + crowded > by_hand
    return crowded > 0.25 * (by_hand + typed)
