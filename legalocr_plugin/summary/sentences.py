"""Split a document into sentences: Punkt, mended for citations, footnote marks and paragraph numbers."""

import json
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import accumulate

from nltk.tokenize.punkt import PunktParameters, PunktSentenceTokenizer

from legalocr_plugin.models import model_file
from legalocr_plugin.summary.paragraphs import paragraphs_of

# A paragraph's, a footnote's or a law report's page number is a sentence of its own, which says nothing.
NUMBER = re.compile(
    r"(\d{1,3}(\.\d{1,2})*\.|\d\d?\.\d\d?(?= [A-Z])|\[ ?(Footnote )?\d{1,3} ?\]|\*\d+|\* \* \*"
    r"|\(?([a-h]|[ivx]{1,4}|\d\d?)\)(?= [A-Z])"
    r"|(([IVX]{1,4}|[A-D]|\d\d?) ){0,2}([IVX]{1,4}|[A-D]|\d\d?)(?= (The|This|In|On|We|It|For|As|Under) ))\s+"
)
FOOTNOTE_MARK = re.compile(
    r"(?:(?<=[a-z]{3}\.)|(?<=[)\]]\.)|(?<=\.[”\"]))\d{1,2}(?= [A-Z“\"]|$)|(?<=[.”\"])(\[\d{1,3}\])+"
)
ELLIPSIS = re.compile(r"(?:\. ?){2}\.(?! ?\.)|(?<=\.) \.(?= \. \.)")
GOES_ON = re.compile(r"[a-z§¶),;:.&–—]")
ABBREVIATION = re.compile(r"\W*(([A-Z][A-Za-z]{0,5}\.)+|[a-z]{1,2}\.|(\w{1,4}\.){2,})")
BEFORE_A_NAME = re.compile(r"\W*([A-Z]|M[rR][sS]?|Ms|Dr|Smt|Shri|Sh|Hon|vs?|Vs|M/s|[Cc]f|e\.g)\.")
# Up to a danda, an Urdu full stop or question mark, or a stop after a word that is no initial.
OWN_ENDING = re.compile(r"\S.*?(?:(?:[।॥۔؟]|(?<=[\u0900-\u0dff]{4})[.?!](?= |$))[\"'”’)]*(?:\s*\d+\s*॥)?|$)")
OWN_LETTER = re.compile("[\u0600-\u0dff]")
CITES_AGAIN = "Id.", "Ibid."


class Role(StrEnum):
    """The parts of a judgment, in the order in which a summary sets them out."""

    FACTS = "facts"
    ISSUE = "issue"
    ARGUMENTS = "arguments"
    REASONS = "reasons"
    OUTCOME = "outcome"


@dataclass(frozen=True)
class Sentence:
    text: str
    page: int  # on which it begins
    role: Role | None = None


def sentences_of(text: str) -> list[Sentence]:
    sentences = []
    for paragraph in paragraphs_of(unicodedata.normalize("NFC", text)):
        joined = " ".join(line for _, line in paragraph)
        ends = list(accumulate(len(line) + 1 for _, line in paragraph))
        sentences += [
            Sentence(joined[start:stop], paragraph[bisect_right(ends, start)][0])
            for start, stop in _spans(joined)
        ]
    return sentences


def _spans(paragraph: str) -> Iterator[tuple[int, int]]:
    masked = FOOTNOTE_MARK.sub(lambda mark: " " * len(mark[0]), paragraph)
    masked = ELLIPSIS.sub(lambda dots: "…" * len(dots[0]), masked)
    masked = masked.replace("[.]", "  .")  # a quoter's own full stop
    spans: list[tuple[int, int]] = []
    for start, stop in _punkt().span_tokenize(masked):
        if spans and _goes_on(masked[slice(*spans[-1])], masked[start:stop]):
            start = spans.pop()[0]
        spans.append((start, stop))
    if OWN_LETTER.search(paragraph):
        spans = [found.span() for span in spans for found in OWN_ENDING.finditer(masked, *span)]
    for start, stop in spans:
        if number := NUMBER.match(masked, start, stop):
            yield number.span(1)
            start = number.end()
        yield start, stop


def _goes_on(before: str, after: str) -> bool:
    """Punkt ends a sentence at any abbreviation that it does not know, and citations are full of them."""
    last, first = before.rpartition(" ")[2], after.partition(" ")[0]
    if GOES_ON.match(after) or BEFORE_A_NAME.fullmatch(last):
        return True
    if not ABBREVIATION.fullmatch(last) or first in CITES_AGAIN or NUMBER.fullmatch(f"{after} "):
        return False
    in_brackets = before.rfind("(") > before.rfind(")")
    return in_brackets or first[0].isdigit() or first[0] == "(" or bool(ABBREVIATION.fullmatch(first))


@cache
def _punkt() -> PunktSentenceTokenizer:
    fitted = json.loads(model_file("eng", "punkt.json").read_text("utf-8"))
    parameters = PunktParameters()
    parameters.abbrev_types = set(fitted["abbreviations"])
    parameters.collocations = set(map(tuple, fitted["collocations"]))
    parameters.sent_starters = set(fitted["starters"])
    parameters.ortho_context.update(fitted["capitalisation"])
    return PunktSentenceTokenizer(parameters)
