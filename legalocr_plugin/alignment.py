"""Lay a document's content, which people may have corrected, over the words that were read.

The content is the truth. A reading only lends it boxes and confidences, so a name that was taken out of
the content is in nothing that is made from this.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from legalocr_plugin.document import DOUBTFUL, PAGE_BREAK, Join, Line, Page, Word

TOKEN = re.compile(r"\S+")


class Read(NamedTuple):
    """A word of a reading's text."""

    text: str
    page: int
    line: Line
    parts: tuple[Word, ...]  # two, if it was broken over lines

    @property
    def confidence(self) -> float:
        return min(part.confidence for part in self.parts)


class Placed(NamedTuple):
    """A word of the content."""

    text: str
    start: int  # in the content
    read: Read | None  # what was read in its place, if anything was

    @property
    def confidence(self) -> float | None:
        """None for a word that a person typed."""
        return self.read.confidence if self.read and self.read.text == self.text else None

    @property
    def doubtful(self) -> bool:
        confidence = self.confidence
        return confidence is not None and confidence < DOUBTFUL


class AlignedPage(NamedTuple):
    number: int
    start: int  # of its text in the content
    text: str
    words: list[Placed]
    page: Page  # as it was read; empty if that is not known


class Alignment(Sequence[AlignedPage]):
    """The content's pages. Each is aligned when it is asked for, unless the content has lost its breaks."""

    def __init__(self, text: str, pages: Sequence[Page] = ()) -> None:
        self._text, self._pages = text, pages
        self._starts = [0, *accumulate(len(page) + 1 for page in text.split(PAGE_BREAK))]
        self._by_page = not pages or len(pages) == len(self._starts) - 1

    def __len__(self) -> int:
        return len(self._pages) or len(self._starts) - 1

    def __getitem__(self, index: int) -> AlignedPage:  # type: ignore[override]
        if not 0 <= index < len(self):
            raise IndexError(index)
        if not self._by_page:
            return self._repaged[index]
        start, stop = self._starts[index], self._starts[index + 1] - 1
        page = self._pages[index] if self._pages else Page(index + 1, 0, 0)
        return AlignedPage(
            index + 1, start, self._text[start:stop], self._placed(start, stop, [*words_read(page)]), page
        )

    @cached_property
    def _repaged(self) -> list[AlignedPage]:
        """A page begins with the first word that was read on it."""
        pages = list(self._pages)
        words = self._placed(0, len(self._text), [word for page in pages for word in words_read(page)])
        numbers = list(accumulate((word.read.page if word.read else 1 for word in words), max))
        firsts = [bisect_right(numbers, number) for number in range(len(self._pages) + 1)]
        starts = [0, *(words[at].start if at < len(words) else len(self._text) for at in firsts[1:])]
        return [
            AlignedPage(
                at + 1,
                starts[at],
                self._text[starts[at] : starts[at + 1]],
                words[first : firsts[at + 1]],
                pages[at],
            )
            for at, first in enumerate(firsts[:-1])
        ]

    def _placed(self, start: int, stop: int, read: Sequence[Read]) -> list[Placed]:
        found = list(TOKEN.finditer(self._text, start, stop))
        places: list[Read | None] = [None] * len(found)
        for step in Levenshtein.opcodes([word.text for word in read], [word[0] for word in found]):
            if step.tag in ("equal", "replace"):
                places[step.dest_start : step.dest_end] = read[step.src_start : step.src_end]
        return [Placed(word[0], word.start(), place) for word, place in zip(found, places, strict=True)]


def words_read(page: Page) -> Iterator[Read]:
    """One for each word of `page.text`."""
    for block in page.blocks:
        groups: list[tuple[Line, tuple[Word, ...]]] = []
        for line in block.lines:
            words = line.marked
            if groups and groups[-1][1][-1].join is not Join.NONE:
                groups[-1], words = (groups[-1][0], (*groups[-1][1], words[0])), words[1:]
            groups += [(line, (word,)) for word in words]
        for line, parts in groups:
            text = "".join(part.text[:-1] if part.join is Join.WHOLE else part.text for part in parts[:-1])
            for piece in (text + parts[-1].text).split():
                yield Read(piece, page.number, line, parts)
