"""Boxed forms: read the boxes, wipe them off the page, and put each value after its printed label."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from legalocr_plugin.document import Line, Reading, Word
from legalocr_plugin.form_fields import TICKED, UNTICKED
from legalocr_plugin.geometry import Box, rotation
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.filling import Filling
from legalocr_plugin.recognize.hand import SeenRow, certainly, read_words, see
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.segment.boxes import box_rows
from legalocr_plugin.segment.labels import Field, fields_of
from legalocr_plugin.segment.rows import phrases_of
from legalocr_plugin.segment.view import View

TOLERABLE_SKEW = 1.0  # degrees; with more, a wall leans out of its column
RULE = 0.14  # in box heights: what is wiped around the inside of a box
MOST_GLANCES = 4
FEWEST_TABLE_ROWS = 3
LEAST_TICK = 0.05  # of a box's area
LIKE_A_TICK = "✓/+#XxVvYyLlIi1r7Jj4tT"


@dataclass(frozen=True)
class Form:
    view: View  # level, and without the boxes
    rows: list[SeenRow]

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
            value = [self._word(*_mark(first), first.row.box)] if label else []
        height = first.row.height if value or not label else field.label[0].line.height
        return Line((*label, *value), height, self.view.angle)

    def _value(self, field: Field, label: str, language: LineModel) -> Iterator[Word]:
        guess, boxes, chances = "", [], []
        for joint, seen in zip(field.joints, (self.rows[at] for at in field.rows), strict=True):
            if seen.written:
                guess += joint + seen.guess
                boxes += [seen.row.cells[0]] * len(joint) + list(seen.row.cells)
                chances += [certainly(joint)] * len(joint) + list(seen.log_chances)
        spans = [slice(*found.span()) for found in re.finditer(r"\S+", guess)]
        choices = read_words([np.array(chances[span]) for span in spans], label, language) if spans else []
        for span, choice in zip(spans, choices, strict=True):
            yield self._word(choice.text, choice.chance, Box.around(boxes[span]))

    def _word(self, text: str, chance: float, box: Box) -> Word:
        return Word(text, box.moved(self.view.to_page), chance, boxed=True)


def form_on(view: View, scale: float, skew: float, likely: Sequence[Box]) -> Form | None:
    """None if the boxes are only the cells of a table, or nothing is written in them."""
    if not any(_has_boxes(view.cut(place).ink, scale) for place in likely[:MOST_GLANCES]):
        return None
    level = view.levelled(skew) if abs(skew) > TOLERABLE_SKEW else view
    found = [see(level.ink, row) for row in box_rows(level.ink, scale)]
    rows = [seen for stack in _stacks(found) if not _is_table(stack) for seen in stack]
    if not any(seen.written or _mark(seen)[0] == TICKED for seen in rows):
        return None
    ink = level.ink.copy()
    for row in (seen.row for seen in rows):
        for cell in row.cells:
            ink[cell.grown(RULE * row.height + 1).pixels] = 0
        ink[row.box.pixels] = 0
    return Form(replace(level, ink=ink), rows)


def _has_boxes(ink: Ink, scale: float) -> bool:
    """A glance at one place, which spares most tables and underlines the search of the whole page."""
    return any(len(row.cells) > 2 and not _is_table([see(ink, row)]) for row in box_rows(ink, scale))


def _stacks(rows: Sequence[SeenRow]) -> list[list[SeenRow]]:
    """Rows that share their floors and ceilings."""
    stacks: list[list[SeenRow]] = []
    for seen in sorted(rows, key=lambda seen: seen.row.box.top):
        reach = seen.row.box.grown(0.2 * seen.row.height)
        if stack := next(
            (
                stack
                for stack in stacks
                if stack[-1].row.box.overlap(reach) > 0 and stack[-1].row.box.bottom < reach.centre[1]
            ),
            None,
        ):
            stack.append(seen)
        else:
            stacks.append([seen])
    return stacks


def _is_table(stack: Sequence[SeenRow]) -> bool:
    """Print in a deep grid, or several characters to a cell: the line engine reads those better."""
    by_hand = sum(seen.share_of(Filling.BY_HAND) for seen in stack)
    typed, crowded = (sum(seen.share_of(kind) for seen in stack) for kind in (Filling.TYPED, Filling.CROWDED))
    if len(stack) >= FEWEST_TABLE_ROWS or stack[0].row.walls < 1:
        return typed + crowded > by_hand
    return crowded > 0.25 * (by_hand + typed)


def _mark(seen: SeenRow) -> tuple[str, float]:
    """What a lone box holds, and the chance of that: a tick, nothing, or plainly one character."""
    chance = float(np.exp(seen.log_chances[0].max()))
    if len(seen.guess) > 1 or seen.shares[0] < LEAST_TICK:
        return UNTICKED, 1.0
    if seen.guess.isalnum() and seen.guess not in LIKE_A_TICK and chance > 0.9:
        return seen.guess, chance
    return TICKED, min(1.0, 0.5 * seen.shares[0] / LEAST_TICK)
