"""Split a document into sentences, leaving out its running heads and page numbers."""

import json
import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from legalocr_plugin.document import PAGE_BREAK
from legalocr_plugin.models import model_file

EDGE_LINES = 3  # at the top and the foot of a page, where running heads are
CLOSED = re.compile(r"[.:;?!।۔][\"'”’)\]\d]*$")
LIST_ITEM = re.compile(r"([a-u]|[IVX]{2,4})\. [A-Z]")
ONLY_NUMBERS = re.compile(r"[\d\W]*|(\d\d? (\S{1,3} )?){8,}\S*")


@dataclass(frozen=True)
class Sentence:
    text: str
    page: int  # on which it begins
    role: str | None = None


def sentences_of(text: str) -> list[Sentence]:
    sentences = []
    for paragraph in _paragraphs(unicodedata.normalize("NFC", text)):
        joined = " ".join(line for _, line in paragraph)
        ends = list(accumulate(len(line) + 1 for _, line in paragraph))
        sentences += [
            Sentence(joined[start:stop], paragraph[bisect_right(ends, start)][0])
            for start, stop in _punkt().span_tokenize(joined)
        ]
    return sentences


def _paragraphs(text: str) -> Iterator[list[tuple[int, str]]]:
    """Lines with their page numbers. A sentence goes on over a gap or a page; a heading does not."""
    paragraph: list[tuple[int, str]] = []
    parted = False
    for number, lines in enumerate(_without_furniture(text), 1):
        widths = sorted(len(line) for line in lines if line)
        full = 0.6 * min(widths[len(widths) * 3 // 4], 100) if widths else 0
        for line in lines:
            if not line:
                parted = True
                continue
            if paragraph and (LIST_ITEM.match(line) or not line[0].islower()):
                last = paragraph[-1][1]
                if (
                    LIST_ITEM.match(line)
                    or len(last) < full
                    or last.isupper()
                    or (parted and CLOSED.search(last))
                ):
                    yield paragraph
                    paragraph = []
            paragraph.append((number, line))
            parted = False
    if paragraph:
        yield paragraph


def _without_furniture(text: str) -> list[list[str]]:
    pages = [[" ".join(line.split()) for line in page.splitlines()] for page in text.split(PAGE_BREAK)]
    pages = [["" if _is_numbering(lines, at) else line for at, line in enumerate(lines)] for lines in pages]
    edges = [{line: re.sub(r"\d+", "0", line) for line in _edge_lines(lines)} for lines in pages]
    repeats = Counter(pattern for edge in edges for pattern in set(edge.values()))
    often = max(2, min(len(pages) // 3, 4))
    return [
        [
            ""
            if line in edge and repeats[edge[line]] >= often and not CLOSED.search(line.rstrip("0123456789"))
            else line
            for line in lines
        ]
        for lines, edge in zip(pages, edges, strict=True)
    ]


def _is_numbering(lines: list[str], at: int) -> bool:
    """A page number or a margin's line numbers, but not the year that ends a sentence."""
    return bool(ONLY_NUMBERS.fullmatch(lines[at])) and (
        at == 0 or not lines[at - 1] or not re.search(r"[.,;)]$", lines[at])
    )


def _edge_lines(lines: list[str]) -> list[str]:
    written = [line for line in lines if line]
    return written[:EDGE_LINES] + written[-EDGE_LINES:]


@cache
def _punkt() -> PunktSentenceTokenizer:
    fitted = json.loads(model_file("eng", "punkt.json").read_text("utf-8"))
    parameters = PunktParameters()
    parameters.abbrev_types = set(fitted["abbreviations"])
    parameters.collocations = set(map(tuple, fitted["collocations"]))
    parameters.sent_starters = set(fitted["starters"])
    parameters.ortho_context.update(fitted["capitalisation"])
    return PunktSentenceTokenizer(parameters)
