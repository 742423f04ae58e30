"""Put lines in the order in which a lawyer reads them, in paragraphs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from legalocr_plugin.document import Block, Join, Line, main_direction
from legalocr_plugin.geometry import quarter_turn, weighted_median
from legalocr_plugin.lexicon import is_word
from legalocr_plugin.segment.columns import margin_numbers, regions
from legalocr_plugin.segment.rows import Row, phrases_of, row_box, row_height

BROKEN_WORD = re.compile(r"([^\W\d_]+)- ([^\W\d_]+)")
CLOSED = re.compile(r"[.:;?!।॥۔؟][\"'”’)\]\d]*$")


def arrange(lines: Sequence[Line], size: tuple[int, int]) -> tuple[Block, ...]:
    """The body of a page of that width and height, then what is written across it."""
    main = main_direction(lines)
    blocks: list[Block] = []
    for turn in ((main + quarter) % 360 for quarter in range(0, 360, 90)):
        if along := [line for line in lines if quarter_turn(line.angle) == turn]:
            skews = ((line.angle - turn + 180) % 360 - 180 for line in along)
            angle = turn + weighted_median(skews, (len(line.text) for line in along))
            blocks += _blocks(along, angle, size[turn % 180 == 0])
    return tuple(blocks)


def _blocks(lines: list[Line], angle: float, page_height: float) -> Iterator[Block]:
    phrases = phrases_of(lines, angle)
    numbers = margin_numbers(phrases, page_height)
    edge = row_box(numbers).left if numbers else -float("inf")
    body = [phrase for phrase in phrases if phrase not in numbers and phrase.box.right > edge]
    outside = [phrase for phrase in phrases if phrase not in numbers and phrase.box.right <= edge]
    for rows in (*regions(body), *regions(outside)):
        for paragraph in _paragraphs(rows):
            yield Block(_rejoined([_line(part) for row in paragraph for part in _fields_apart(row)]))
    if numbers:
        yield Block((_line(numbers),))


def _paragraphs(rows: list[Row]) -> Iterator[list[Row]]:
    boxes, heights = [row_box(row) for row in rows], [row_height(row) for row in rows]
    pitches = [below.bottom - above.bottom for above, below in pairwise(boxes)]
    right = median(box.right for box in boxes)

    def begins(at: int) -> bool:
        above, below, height = boxes[at - 1], boxes[at], min(heights[at - 1 : at + 1])
        nearby = sorted(pitches[max(0, at - 3) : at + 2])
        spaced = pitches[at - 1] > min(1.4 * max(nearby[len(nearby) // 3], height), 3.2 * height)
        if not spaced and rows[at][0].text[0].islower():
            return False
        closed = bool(CLOSED.search(rows[at - 1][-1].text))
        indented = below.left > above.left + 0.8 * height and (closed or above.right < right - 4 * height)
        resized = max(heights[at - 1 : at + 1]) > 1.3 * height
        return spaced or indented or resized or (closed and above.right < right - 6 * height)

    for start, stop in pairwise([0, *filter(begins, range(1, len(rows))), len(rows)]):
        yield rows[start:stop]


def _fields_apart(row: Row) -> Iterator[Row]:
    """Each field of a form gets a line of its own, so that the text alone shows where its label begins."""
    return (list(part) for _, part in groupby(row, lambda phrase: phrase.words[-1].boxed and id(phrase)))


def _line(row: Row) -> Line:
    longest = max(row, key=lambda phrase: phrase.box.width).line
    return replace(longest, words=tuple(word for phrase in row for word in phrase.words))


def _rejoined(lines: list[Line]) -> tuple[Line, ...]:
    """Mark each word that goes on in the next line."""
    for at, (line, following) in enumerate(pairwise(lines)):
        last = line.words[-1]
        if (
            last.text.endswith("-")
            and not (last.boxed or following.words[-1].boxed)
            and (parts := BROKEN_WORD.search(f"{last.text} {following.words[0].text}"))
        ):
            lines[at] = replace(line, words=(*line.words[:-1], replace(last, join=_join(*parts.groups()))))
    return tuple(lines)


def _join(head: str, tail: str) -> Join:
    compound = is_word(head) and is_word(tail) and not is_word(head + tail)
    capitalised = tail[0].isupper() and not (head + tail).isupper()
    return Join.HYPHENATED if compound or capitalised else Join.WHOLE
