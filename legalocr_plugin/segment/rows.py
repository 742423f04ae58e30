"""Words in level coordinates, grouped into phrases and rows: what layout reasons about."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from legalocr_plugin.bidi import runs_leftward
from legalocr_plugin.document import Line, Word
from legalocr_plugin.geometry import Box, rotation


@dataclass(frozen=True, eq=False)
class Phrase:
    """Words of one line with no wide gap between them."""

    words: tuple[Word, ...]
    box: Box  # as if the page were upright and level
    line: Line

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


Row = list[Phrase]  # from left to right


def phrases_of(lines: Sequence[Line], angle: float) -> list[Phrase]:
    """Cut lines that run at about `angle` wherever a gap is wider than their spaces.

    A page that is read from the right is mirrored, so that its first column and word are on the left too.
    """
    side = -1 if runs_leftward(" ".join(line.text for line in lines)) else 1
    levelled = [_level_boxes(line, angle, side) for line in lines]
    gaps = [
        [_gap(a, b) / line.height for a, b in pairwise(boxes)]
        for line, boxes in zip(lines, levelled, strict=True)
    ]
    wide = max(0.75, 1.6 * median([gap for between in gaps for gap in between] or [0]))
    phrases = []
    for line, boxes, between in zip(lines, levelled, gaps, strict=True):
        cuts = [
            at + 1
            for at, gap in enumerate(between)
            if (gap > wide or (at == 0 and line.words[0].text.isdigit())) and not line.words[-1].boxed
        ]
        phrases += [_phrase(line, boxes, a, b) for a, b in pairwise([0, *cuts, len(boxes)])]
    return phrases


def _phrase(line: Line, boxes: list[Box], start: int, stop: int) -> Phrase:
    box = Box.around(boxes[start:stop])
    if line.words[-1].boxed:  # a field stands where its value begins, wherever its label is
        value = next(box for word, box in zip(line.words, boxes, strict=True) if word.boxed)
        box = box._replace(top=value.top, bottom=value.bottom)
    return Phrase(line.words[start:stop], box, line)


def rows_of(phrases: Iterable[Phrase]) -> list[Row]:
    """From the top down. The phrases of one line are never parted."""
    by_line: dict[int, Row] = {}
    for phrase in phrases:
        by_line.setdefault(id(phrase.line), []).append(phrase)
    rows: list[list[tuple[Box, Row]]] = []
    for box, line in sorted(
        ((row_box(line), line) for line in by_line.values()), key=lambda pair: pair[0].centre[1]
    ):
        if rows and _beside(box, [other for other, _ in rows[-1]]):
            rows[-1].append((box, line))
        else:
            rows.append([(box, line)])
    return [
        [phrase for _, line in sorted(row, key=lambda pair: pair[0].left) for phrase in line] for row in rows
    ]


def row_box(row: Iterable[Phrase]) -> Box:
    return Box.around(phrase.box for phrase in row)


def row_height(row: Iterable[Phrase]) -> float:
    return median(phrase.line.height for phrase in row for _ in phrase.words)


def _beside(box: Box, others: list[Box]) -> bool:
    nearest = min(others, key=lambda other: _gap(box, other))
    height = min(box.height, nearest.height)
    return abs(box.centre[1] - nearest.centre[1]) < 0.55 * height and _gap(box, nearest) > -1.5 * height


def _gap(a: Box, b: Box) -> float:
    return max(a.left, b.left) - min(a.right, b.right)


def _level_boxes(line: Line, angle: float, side: int) -> list[Box]:
    (cos, sin, _), _, _ = rotation(-angle).tolist()
    boxes = []
    for word in line.words:
        x, y = word.box.centre
        x, y, half = (
            side * (cos * x + sin * y),
            cos * y - sin * x,
            word.box.length_along(line.angle, line.height) / 2,
        )
        boxes.append(Box(x - half, y - line.height / 2, x + half, y + line.height / 2))
    return boxes
