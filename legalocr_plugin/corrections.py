"""Which lines of a corrected page can teach the reader, and what they really say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from legalocr_plugin.alignment import AlignedPage, Read, words_read
from legalocr_plugin.document import DOUBTFUL, Layer, Line, Word

WIDE_GAP = 2  # in line heights; what lies further apart was found, and read, as two lines
# The share of its letters that a change may touch and still mend a misreading, in a sure and a doubtful word.
MOST_IF_SURE, MOST_IF_DOUBTFUL = 0.35, 0.75


class Verified(NamedTuple):
    line: Line
    text: str


class Change(NamedTuple):
    """Words as they were read, and what stands in their place now."""

    read: Sequence[Read]
    text: str

    @property
    def old(self) -> str:
        return " ".join(word.text for word in self.read)

    @property
    def mends(self) -> bool:
        """False for a rewrite, a deletion or an addition, none of which is on the paper."""
        old, new = set(self.old.split()), set(self.text.split())
        sure = all(word.confidence >= DOUBTFUL for word in self.read)
        allowed = max(1, (MOST_IF_SURE if sure else MOST_IF_DOUBTFUL) * len(self.old))
        return not (old <= new or new <= old) and Levenshtein.distance(self.old, self.text) <= allowed


def verified_lines(aligned: AlignedPage) -> list[Verified]:
    """The lines with no doubt left in them, on a page where a person mended a misreading."""
    page, changes = aligned.page, list(_changes(aligned))
    mended = sum(len(change.read) for change in changes if change.mends)
    if not mended or page.layer is Layer.KEPT:
        return []
    # Who mends half the errors that a page is likely to have has read it, and let the other words stand.
    thorough = mended >= sum(1 - word.confidence for word in page.words) / 2
    phrases = [phrase for line in page.lines for phrase in _phrases(replace(line, words=line.marked))]
    homes = {word: at for at, phrase in enumerate(phrases) for word in phrase.words}
    said: dict[Word, str] = {}
    for change in changes:
        parts = [part for word in change.read for part in word.parts]
        if change.text == change.old:
            said |= {part: part.text for part in parts if thorough or part.confidence >= DOUBTFUL}
        elif change.mends and len({homes[part] for part in parts}) == 1:
            said |= dict.fromkeys(parts, "") | {parts[0]: change.text}
    return [
        Verified(phrase, " ".join(filter(None, (said[word] for word in phrase.words))))
        for phrase in phrases
        if all(word in said and not (word.digital or word.boxed) for word in phrase.words)
        and not any(phrase.box.overlap(box) > box.area / 2 for box in page.unread)
    ]


def _changes(aligned: AlignedPage) -> Iterator[Change]:
    """Cut at the spaces that both texts have. Letters align where words do not: most may be wrong."""
    read = list(words_read(aligned.page))
    old, new = ("".join(f"{word.text} " for word in words) for words in (read, aligned.words))
    ends = {end: count for count, end in enumerate(accumulate(len(word.text) + 1 for word in read), 1)}
    shared = [
        (ends[step.src_start + at], step.dest_start + at)
        for step in Levenshtein.opcodes(old[:-1], new[:-1])
        for at in range(1, step.src_end - step.src_start + 1)
        if step.tag == "equal" and step.src_start + at in ends
    ]
    for (first, start), (after, stop) in pairwise([(0, 0), *shared, (len(read), len(new))]):
        yield Change(read[first:after], new[start:stop].strip())


def _phrases(line: Line) -> Iterator[Line]:
    cuts = [
        at
        for at, (word, following) in enumerate(pairwise(line.words), 1)
        if not word.box.grown(WIDE_GAP * line.height).overlap(following.box)
    ]
    for start, stop in pairwise([0, *cuts, len(line.words)]):
        yield replace(line, words=line.words[start:stop])
