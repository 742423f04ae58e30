"""Gather rows of boxes into fields, and give each field the printed words that name it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from legalocr_plugin.geometry import Box
from legalocr_plugin.segment.rows import Phrase, rows_of

# In heights of the boxes.
GROUP_GAP = 1.5  # between the day, month and year of a date
LINE_GAP = 0.9  # between the lines of an address
FARTHEST_TICK_LABEL = 6
LONGEST_GROUP = 5  # boxes


@dataclass(eq=False)
class Field:
    """All boxes are in level coordinates, as a phrase's is."""

    rows: list[int]  # the places of its rows among those of the page, in reading order
    boxes: list[Box]
    groups: list[bool]  # for each row, whether it goes on in the same word, as a date's month does
    label: list[Phrase] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return Box.around(self.boxes)

    def extend(self, other: "Field", is_group: bool) -> None:
        self.rows += other.rows
        self.boxes += other.boxes
        self.groups += [is_group, *other.groups[1:]]


def fields_of(rows: Sequence[tuple[Box, int]], phrases: Sequence[Phrase]) -> tuple[list[Field], list[Phrase]]:
    """The fields of rows, each a box and a count of cells, and the phrases that are no part of any."""
    free = list(phrases)
    alone = [Field([at], [box], [False]) for at, (box, _) in enumerate(rows)]
    ticks = [each for each, (_, count) in zip(alone, rows, strict=True) if count == 1]
    fields = _grouped([each for each in alone if each not in ticks], [count for _, count in rows], free)
    boxes = [box for box, _ in rows]
    offers = [(cost, each, phrase) for each in fields for cost, phrase in _offers(each.box, free, boxes)]
    for _, each, phrase in sorted(offers, key=lambda offer: offer[0]):
        if not each.label and phrase in free:
            each.label = _whole_label(phrase, each.box, free)
    fields = _continued(fields)
    for each in fields:
        if not each.label and (caption := next((p for p in free if _offset(each.box, p.box) < 1), None)):
            each.label = _whole_label(caption, each.box, free)
    _label_ticks(ticks, free, boxes)
    return fields + ticks, free


def _grouped(alone: Sequence[Field], counts: Sequence[int], free: list[Phrase]) -> list[Field]:
    """Rows side by side with no word between them are one field."""
    fields: list[Field] = []
    for new in sorted(alone, key=lambda each: each.box.left):
        box = new.box
        for earlier in fields:
            gap = Box(earlier.box.right, box.top, box.left, box.bottom)
            if _level(earlier.boxes[-1], box) and -0.3 < gap.width / box.height < GROUP_GAP:
                between = [phrase for phrase in free if gap.contains(phrase.box.centre)]
                if sum(len(phrase.text) for phrase in between) <= 1:
                    earlier.extend(new, max(counts[new.rows[0]], counts[earlier.rows[-1]]) <= LONGEST_GROUP)
                    free[:] = [phrase for phrase in free if phrase not in between]
                    break
        else:
            fields.append(new)
    return fields


def _offers(box: Box, free: Sequence[Phrase], boxes: Sequence[Box]) -> Iterator[tuple[float, Phrase]]:
    """The phrases to the left and above, each with how unlikely it is to be the label."""
    if beside := _beside(box, free, boxes, -1):
        yield min(0.1 * beside[0], 0.9) - 0.5 * beside[1].text.endswith(":"), beside[1]
    for phrase in filter(_has_letters, free):
        if (offset := _offset(phrase.box, box)) < 2:
            yield 0.6 + offset, phrase


def _offset(upper: Box, lower: Box) -> float:
    """How far one is from standing just above the other and beginning where it does."""
    height = max(upper.height, lower.height)
    gap, indent = (lower.top - upper.bottom) / height, abs(lower.left - upper.left) / height
    shared = min(upper.right, lower.right) > max(upper.left, lower.left)
    return max(gap, 0) + min(0.3 * indent, 0.8) if shared and gap > -0.4 else float("inf")


def _beside(box: Box, free: Sequence[Phrase], boxes: Sequence[Box], side: int) -> tuple[float, Phrase] | None:
    """The nearest words on that side, and the gap in box heights, unless other boxes come first."""

    def gap(other: Box) -> float:
        return (other.left - box.right if side > 0 else box.left - other.right) / box.height

    reach = min(
        (gap(other) for other in boxes if _level(other, box) and gap(other) > 0), default=float("inf")
    )
    near = [
        (gap(p.box), p) for p in free if _has_letters(p) and _level(p.box, box) and -0.6 < gap(p.box) < reach
    ]
    return min(near, key=lambda pair: pair[0], default=None)


def _whole_label(phrase: Phrase, box: Box, free: list[Phrase]) -> list[Phrase]:
    """Take it from the free phrases, with its second line and a colon that stands apart."""
    room = Box(phrase.box.left - phrase.box.height, box.top, box.left, box.bottom).grown(0.15 * box.height)

    def belongs(other: Box) -> bool:
        return (
            _level(phrase.box, box)
            and other.right < box.left + box.height / 2
            and room.contains(other.centre)
        )

    label = [p for row in rows_of(p for p in free if p is phrase or belongs(p.box)) for p in row]
    free[:] = [other for other in free if other not in label]
    return label


def _continued(fields: list[Field]) -> list[Field]:
    """A row with no label of its own goes on from the one just above it."""
    kept: list[Field] = []
    for each in sorted(fields, key=lambda each: each.box.top):
        box = each.box.grown(LINE_GAP * each.box.height)
        above = [other for other in kept if other.box.bottom < each.box.centre[1] and other.box.overlap(box)]
        if above and not each.label:
            max(above, key=lambda other: other.box.overlap(box)).extend(each, is_group=False)
        else:
            kept.append(each)
    return kept


def _label_ticks(ticks: Sequence[Field], free: list[Phrase], boxes: Sequence[Box]) -> None:
    """The boxes of one line all have their words on the same side: the nearer."""
    sides = [{side: _beside(tick.box, free, boxes, side) for side in (1, -1)} for tick in ticks]
    for tick, own in zip(ticks, sides, strict=True):
        line = [near for other, near in zip(ticks, sides, strict=True) if _level(other.box, tick.box)]
        gaps = {
            side: fmean(min(FARTHEST_TICK_LABEL, (near[side] or [FARTHEST_TICK_LABEL])[0]) for near in line)
            for side in own
        }
        for side in sorted(gaps, key=gaps.__getitem__):
            if (near := own[side]) and near[1] in free and not tick.label:
                tick.label = [near[1]]
                free.remove(near[1])


def _level(a: Box, b: Box) -> bool:
    return abs(a.centre[1] - b.centre[1]) < 0.6 * max(a.height, b.height)


def _has_letters(phrase: Phrase) -> bool:
    return any(map(str.isalpha, phrase.text))
