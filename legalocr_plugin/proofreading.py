"""The rules of proofreading: what to look at first, and how one person's edits join another's."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from legalocr_plugin.alignment import AlignedPage, Alignment
from legalocr_plugin.document import Block, Page
from legalocr_plugin.geometry import Box

UNREAD_CONFIDENCE = 0.5  # most unread regions are signatures, which must not come before every word


class Doubt(NamedTuple):
    confidence: float
    page: int
    at: int  # among the page's words, or among its unread regions
    unread: bool


class Edit(NamedTuple):
    page: int
    word: int  # among the words of the page as its proofreader saw it
    text: str  # empty to delete the word
    after: bool = False  # put after that word, and not in its place; -1 is the top of the page


class Conflict(NamedTuple):
    edit: Edit
    theirs: str


def doubts(text: str, pages: Sequence[Page]) -> list[Doubt]:
    """The least certain first."""
    found: list[Doubt] = []
    for aligned in Alignment(text, pages) if pages else ():
        found += [
            Doubt(word.confidence or 0, aligned.number, at, False)
            for at, word in enumerate(aligned.words)
            if word.doubtful
        ]
        found += [
            Doubt(UNREAD_CONFIDENCE, aligned.number, at, True) for at in range(len(aligned.page.unread))
        ]
    return sorted(found)


def word_before(region: Box, page: AlignedPage) -> int:
    """The word after which an unread region's text belongs: the one to its left, or the last above it."""
    x, y = region.centre
    read = [(at, word.read.parts[0].box, word.read.line) for at, word in enumerate(page.words) if word.read]
    earlier = [(at, box, line) for at, box, line in read if box.bottom < y or (box.top <= y and box.left < x)]
    if not earlier:
        return -1
    *_, nearest = min(earlier, key=lambda each: 8 * max(0, y - each[1].bottom) + abs(x - each[1].right))
    return max(at for at, _, line in earlier if line is nearest)


def edited(
    text: str, pages: Sequence[Page], seen: dict[int, Sequence[str]], edits: Iterable[Edit]
) -> tuple[str, list[Conflict]]:
    """`seen` has each page's words as the proofreader saw them. Another's change is never undone."""
    alignment, conflicts, splices = Alignment(text, pages), [], []
    now = {number: alignment[number - 1] for number in seen if number <= len(alignment)}
    places = {number: _places(seen[number], page) for number, page in now.items()}
    for edit in (each._replace(text=" ".join(each.text.split())) for each in edits):
        at = places.get(edit.page, {}).get(edit.word)
        if at is None or (at < 0 and not edit.after):
            conflicts.append(Conflict(edit, ""))
        elif at < 0:
            splices.append((now[edit.page].start, now[edit.page].start, f"{edit.text}\n"))
        else:
            word = now[edit.page].words[at]
            stop = word.start + len(word.text)
            if edit.after:
                splices.append((stop, stop, f" {edit.text}"))
            elif word.text == seen[edit.page][edit.word]:
                splices.append(
                    (word.start, stop + (not edit.text and text[stop : stop + 1] == " "), edit.text)
                )
            elif word.text != edit.text:
                conflicts.append(Conflict(edit, word.text))
    return "".join(_spliced(text, splices)), conflicts


def accepted(page: Page, boxes: Collection[Box]) -> Page:
    """With the words and the unread regions in these boxes no longer in doubt."""

    def block(old: Block) -> Block:
        lines = (
            replace(
                line, words=tuple(replace(w, confidence=1.0) if w.box in boxes else w for w in line.words)
            )
            for line in old.lines
        )
        return Block(tuple(lines))

    unread = tuple(box for box in page.unread if box not in boxes)
    return replace(page, blocks=tuple(map(block, page.blocks)), unread=unread)


def _places(seen: Sequence[str], page: AlignedPage) -> dict[int, int]:
    """Where each word that was seen stands now, changed or not."""
    places = {-1: -1}
    for step in Levenshtein.opcodes(seen, [word.text for word in page.words]):
        if step.tag in ("equal", "replace"):
            places.update(
                zip(range(step.src_start, step.src_end), range(step.dest_start, step.dest_end), strict=True)
            )
    return places


def _spliced(text: str, splices: Iterable[tuple[int, int, str]]) -> Iterator[str]:
    done = 0
    for start, stop, new in sorted(splices, key=lambda splice: splice[:2]):
        yield from (text[done:start], new)
        done = max(done, stop)
    yield text[done:]
