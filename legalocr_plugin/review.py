"""What a clerk should be told about a reading."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from legalocr_plugin.document import Document, Layer, Page
from legalocr_plugin.settings import SCRIPTS

REVIEW_TAG = "OCR review"
DOUBTS = "many words are doubtful."
UNREAD = "some writing could not be read. It may be handwriting, or another script."
LACKING = re.compile(r"Add (\w+) to the OCR language")
# A page is doubtful if its confidences lead one to expect this many wrong words, and this share of them.
FEWEST_ERRORS, ERROR_SHARE = 5, 0.05
WHOLE_LINE = 20  # times as long as high


def warnings(document: Document) -> tuple[str, ...]:
    """A sentence for each kind of trouble, naming its pages."""
    troubles: dict[str, list[int]] = {}
    for page in document.pages:
        for trouble in _troubles(page):
            troubles.setdefault(trouble, []).append(page.number)
    return tuple(f"{_pages(numbers)}: {trouble}" for trouble, numbers in troubles.items())


def tags(found: Sequence[str]) -> list[str]:
    """For a document with these warnings. A language's own tag finds all that need it, to be read again."""
    lacking = [language for warning in found for language in LACKING.findall(warning)]
    return [REVIEW_TAG] * bool(found) + [f"OCR language: add {language}" for language in lacking]


def after_proofreading(found: Iterable[str]) -> tuple[str, ...]:
    """The warnings that a proofreader cannot put right."""
    return tuple(warning for warning in found if not warning.endswith((DOUBTS, UNREAD)))


def _troubles(page: Page) -> Iterable[str]:
    if page.failure:
        yield f"not read, because {page.failure}"
    if page.concealed:
        yield "text under a box or a redaction mark was left out. The original file still holds it."
    if page.lacks:
        yield f"{SCRIPTS[page.lacks]} was not read. Add {page.lacks} to the OCR language, and read it again."
    elif _unread_matters(page):
        yield UNREAD
    errors = [1 - word.confidence for word in page.words]
    # An earlier reader's layer states no confidences.
    if page.layer is not Layer.KEPT and sum(errors) >= max(FEWEST_ERRORS, ERROR_SHARE * len(errors)):
        yield DOUBTS


def _unread_matters(page: Page) -> bool:
    """A signature or a date stamp is short, and a small share of a page's writing."""
    if any(box.width > max(WHOLE_LINE * box.height, page.width / 3) for box in page.unread):
        return True
    unread, read = sum(box.area for box in page.unread), sum(word.box.area for word in page.words)
    return len(page.unread) > 2 and unread > max(0.25 * read, 0.01 * page.width * page.height)


def _pages(numbers: list[int]) -> str:
    runs = (
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    )
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"Page{'s' * (len(numbers) > 1)} {ranges}"
