"""The rules for reading again a document that is already stored."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import numpy as np

from legalocr_plugin.document import Document
from legalocr_plugin.intake import is_pdf
from legalocr_plugin.intake.pdf import PdfFile
from legalocr_plugin.lexicon import WORD, is_word
from legalocr_plugin.settings import Settings

STAMP_WORDS = 40  # a scanned page with no more than these has only a filing header or a stamp
PASSAGE, LOST_IN_A_PASSAGE = 10, 0.8  # so many words in a row, and the share of them that makes a loss
LOST_IN_ALL = 0.15


def unread_scans(file: Path, content: str) -> int:
    """How many scanned pages gave the content nothing. `file` is the one that the content came from."""
    if not is_pdf(file):
        return int(not content.strip())
    known = set(WORD.findall(content.lower()))
    with closing(PdfFile(file, Settings())) as pdf:
        texts = (pdf.text_of_scan(index) for index in range(len(pdf)))
        return sum(
            len([word for word in WORD.findall(text.lower()) if word in known]) <= STAMP_WORDS
            for text in texts
            if text is not None
        )


def same_words(content: str, other: str) -> bool:
    """In any order, since no two programs take a PDF's text out in the same one."""
    return Counter(content.split()) == Counter(other.split())


def loses_text(content: str, document: Document) -> bool:
    """Whether the new reading lacks a passage of the content. Junk is no loss, nor is covered text."""
    new = WORD.findall(" ".join([document.text, *_covered_pages(document)]).lower())
    old = WORD.findall(content.lower())
    pairs = set(pairwise(["", *new, ""]))
    linked = [pair in pairs for pair in pairwise(["", *old, ""])]  # a word is kept if a neighbour is, too
    lost = np.array(
        [not (linked[at] or linked[at + 1]) for at, word in enumerate(old) if _means_something(word)], float
    )
    if not lost.any():
        return False
    passage = min(PASSAGE, len(lost))
    worst = np.convolve(lost, np.ones(passage), "valid").max() / passage
    return bool(worst >= LOST_IN_A_PASSAGE or lost.sum() > max(PASSAGE, LOST_IN_ALL * len(lost)))


def _means_something(word: str) -> bool:
    return (len(word) > 2 and (is_word(word) or word.isdigit())) or not word.isascii()


def _covered_pages(document: Document) -> Iterator[str]:
    if concealed := [page.number - 1 for page in document.pages if page.concealed]:
        with closing(PdfFile(document.source, Settings())) as pdf:
            yield from map(pdf.all_text, concealed)
