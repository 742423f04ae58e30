"""Tell columns, which are read downwards, from tables, which are read across."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import fmean, median

from legalocr_plugin.segment.rows import Phrase, Row, row_box, row_height, rows_of

BRACKET = re.compile(r"[)}\]|:§*]")
VERSUS = re.compile(r"-? ?(v|vs|versus|against)\.?,? ?-?|in re:?|in the matter of:?", re.IGNORECASE)
FEWEST_ROWS = 3


def regions(phrases: list[Phrase]) -> Iterator[list[Row]]:
    """The rows of each region, in reading order."""
    rows = rows_of(phrases)
    for start, stop, x in sorted(_gutters(rows), key=lambda gutter: gutter[0] - gutter[1]):
        if _parts_columns(rows[start:stop], x):
            inside = _flat(rows[start:stop])
            left, right = (
                [p for p in inside if p.box.centre[0] < x],
                [p for p in inside if p.box.centre[0] >= x],
            )
            for part in (_flat(rows[:start]), left, right, _flat(rows[stop:])):
                yield from regions(part)
            return
    if rows:
        yield rows


def margin_numbers(phrases: list[Phrase], page_height: float) -> list[Phrase]:
    """The line numbers of pleading paper: a count down the left edge, most of the page long."""
    numbers = [p for p in phrases if len(p.text) <= 2 and p.text.isdecimal()]
    column = max(
        ([p for p in numbers if abs(p.box.right - q.box.right) < 1.2 * q.box.height] for q in numbers[:60]),
        key=len,
        default=[],
    )
    column.sort(key=lambda p: p.box.top)
    if len(column) < 10 or row_box(column).height < 0.55 * page_height:
        return []
    steps = [b.box.top - a.box.top for a, b in pairwise(column) if int(b.text) - int(a.text) == 1]
    if len(steps) < 0.6 * len(column) or fmean(abs(step / median(steps) - 1) < 0.15 for step in steps) < 0.85:
        return []
    edge = row_box(column)
    beside = [p for p in phrases if edge.top < p.box.centre[1] < edge.bottom and p not in column]
    body = rows_of(p for p in beside if p.box.left > edge.centre[0])
    # A table's serial numbers count too, but each heads a row of cells.
    tabular = (
        len(body) >= 0.9 * len(column) and fmean(_widest_gap(row) > 2 * row_height(row) for row in body) > 0.7
    )
    if (
        tabular
        or sum(len(p.words) for p in beside if p.box.right < edge.left)
        > sum(len(p.words) for p in beside) / 3
    ):
        return []
    misread = [p for p in beside if len(p.text) <= 3 and edge.left < p.box.centre[0] < edge.right]
    return sorted(column + misread, key=lambda p: p.box.top)


def _gutters(rows: list[Row]) -> Iterator[tuple[int, int, float]]:
    """Runs of rows that leave the same upright strip empty, just left of where phrases begin."""
    if len(rows) < FEWEST_ROWS:
        return
    height, margin = row_height(_flat(rows)), row_box(_flat(rows)).left
    lefts = sorted(p.box.left for row in rows for p in row if p.box.left > margin + 4 * height)
    tried = margin
    for left, third in zip(lefts, lefts[2:], strict=False):
        if third - left > height / 2 or left - tried < height / 2:
            continue
        tried, x = left, left - 0.4 * height
        clear = [
            not any(p.box.left < x + 0.2 * height and p.box.right > x - 0.2 * height for p in row)
            for row in rows
        ]
        for is_clear, run in groupby(range(len(rows)), clear.__getitem__):
            if is_clear and len(indices := _without_strays(rows, list(run))) >= FEWEST_ROWS:
                yield indices[0], indices[-1] + 1, x


def _without_strays(rows: list[Row], run: list[int]) -> list[int]:
    """Leave out a running head or a page number that stands well apart from the columns."""
    gaps = [row_box(rows[b]).top - row_box(rows[a]).bottom for a, b in pairwise(run)]
    if not gaps:
        return run
    far = 1.5 * max(0, median(gaps)) + 0.6 * row_height(rows[run[0]])
    return run[gaps[0] > far : len(run) - (gaps[-1] > far)]


def _parts_columns(rows: list[Row], x: float) -> bool:
    lefts = [[p for p in row if p.box.centre[0] < x] for row in rows]
    rights = [row[len(left) :] for row, left in zip(rows, lefts, strict=True)]
    lefts, rights = [row for row in lefts if row], [row for row in rights if row]
    if len(lefts) < 2 or len(rights) < 2 or row_box(rights[0]).top > row_box(lefts[-1]).bottom:
        return False
    bracketed = sum(
        bool(BRACKET.fullmatch(row[-1].words[-1].text)) and row[-1].words[-1].text != ":" for row in lefts
    )
    parties = any(VERSUS.fullmatch(row[0].text) for row in lefts) and any(
        re.search(r"\d", p.text) for p in _flat(rights)
    )
    if bracketed >= FEWEST_ROWS or (
        parties and len(rows) < 30 and sum(bool(VERSUS.fullmatch(row[0].text)) for row in lefts) <= 2
    ):
        return not all(BRACKET.fullmatch(row[0].words[0].text) for row in rights[:2])
    return _is_prose(lefts) and _is_prose(rights)


def _is_prose(rows: list[Row]) -> bool:
    """Lines of several words, most of them full, many going on from the line before."""
    widths = sorted(row_box(row).width for row in rows)
    return (
        len(rows) >= FEWEST_ROWS
        and median(sum(len(p.words) for p in row) for row in rows) >= 3
        and median(widths) > 0.75 * widths[int(0.8 * len(widths))]
        and fmean(row[0].text[0].isalpha() and not row[0].text[0].isupper() for row in rows) >= 0.3
    )


def _widest_gap(row: Row) -> float:
    return max((b.box.left - a.box.right for a, b in pairwise(row)), default=0)


def _flat(rows: list[Row]) -> list[Phrase]:
    return [phrase for row in rows for phrase in row]
