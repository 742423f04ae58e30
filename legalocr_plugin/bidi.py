"""Between the order in which right-to-left text lies on the paper and the order in which it is stored."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")

RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f4\u0620-\u064a\u066e-\u06d5\u060c\u061b\u061f]")
# Numbers and Latin words run from the left in any text.
PIECES = re.compile(r"[A-Za-z\d]+(?:[.,:/-][A-Za-z\d]+)*|.")
LATIN = re.compile("[A-Za-z]")
MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


def runs_leftward(text: str) -> bool:
    """Whether most of its letters do."""
    return not text.isascii() and len(RIGHT_TO_LEFT.findall(text)) > len(LATIN.findall(text))


def flipped(word: str) -> str:
    """A word of right-to-left text in its other order."""
    return "".join(reversed(PIECES.findall(word.translate(MIRRORED))))


def reordered(words: Sequence[T], text: Callable[[T], str]) -> list[T]:
    """The words of a right-to-left line in their other order. A run of Latin words keeps its own."""
    runs = [(latin, list(run)) for latin, run in groupby(words, lambda word: bool(LATIN.search(text(word))))]
    return [word for latin, run in reversed(runs) for word in (run if latin else reversed(run))]
