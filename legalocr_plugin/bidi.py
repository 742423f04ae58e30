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


def reordered(words: Sequence[T], text: Callable[[T], str], leftward: bool) -> list[T]:
    """The words of a line in their other order. A run that goes against the line keeps its own."""
    against = (LATIN if leftward else RIGHT_TO_LEFT).search
    runs = groupby(words, lambda word: bool(against(text(word))))
    turned = [word for contrary, run in runs for word in list(run)[:: -1 if contrary else 1]]
    return turned[::-1] if leftward else turned
