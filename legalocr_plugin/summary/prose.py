"""Which sentences are fit to stand in a summary."""

import re
from collections.abc import Sequence

import numpy as np

from legalocr_plugin.lexicon import is_word

FEWEST_WORDS = 6  # of a sentence that says anything
NAMES_COUNSEL = re.compile(
    r"\bfor (the )?(appell|respond|petitioner|plaintiff|defendant|state|intervene|applicant|amic)\w*"
    r"(/?\(?s\)?| Nos?\b.{0,30})?\W*$",
    re.IGNORECASE,
)
COUNSEL = re.compile(
    r"\b(Adv(ocate)?s?|AOR|Counsel|General|Attorneys?|Esq|[QK]\.?C|([A-Z]\. ?){2})", re.IGNORECASE
)
OPENS_FORMALLY = re.compile(
    r"(Heard|We have heard)\b.{0,200}\b(counsel|advocate|parties)|(See|Cf\.|Id\.|Ibid)\W"
    r"|(Through|Coram|Present|For (the )?(Appellant|Petitioner|Respondent)\S*) ?:"
    r"|\W*\d*\W*Whether (their Lordships|reporters of local)"
    r"|(LORD|LADY|JUSTICE) .{0,40}\bwith whom\b.{0,120}\b(agrees?|joins?)\b",
    re.IGNORECASE,
)
FORMULAS = "of the Court was delivered", "delivered the opinion", "took no part in", "argued the cause", "———"
FULL_STOP = re.compile(r"[.?!।۔][\"'”’)\]]*$")
PLAIN_WORD = re.compile(r"(?<![^\s(“\"])[a-z]\w{2,}(?![^\s.,;:)”\"])")
STRAY = re.compile(r"[|~^{}\\<>�]|[a-z][A-Z]{2}|[a-z]\d[a-z]|\b[a-z]\d")


def fit_to_quote(sentences: Sequence[str]) -> list[bool]:
    prose = [is_prose(text) and not _is_formality(text) for text in sentences]
    whole = [fit and bool(FULL_STOP.search(text[-6:])) for text, fit in zip(sentences, prose, strict=True)]
    prose = whole if sum(whole) > sum(prose) / 2 else prose  # the rest are headings, or were cut short
    garbled = [_garbled(text) if fit else 1 for text, fit in zip(sentences, prose, strict=True)]
    # In another language every word is unknown, and that is no fault of the reading.
    usual = np.percentile([share for share, fit in zip(garbled, prose, strict=True) if fit] or [0], 25)
    return [fit and share <= 0.1 + 2 * usual for share, fit in zip(garbled, prose, strict=True)]


def is_prose(text: str) -> bool:
    """Not a heading, a row of figures or a string of citations."""
    words = text.split()
    if text.isupper():
        return len(words) >= 2 * FEWEST_WORDS and text.endswith(".")
    small = sum(not word[0].isupper() and word[0].isalpha() for word in words)
    return len(words) >= FEWEST_WORDS and small >= 0.4 * len(words)


def _is_formality(text: str) -> bool:
    """A list of counsel, who wrote the opinion, or a bare reference."""
    counsel = NAMES_COUNSEL.search(text[-70:]) and COUNSEL.search(text)
    return bool(counsel or OPENS_FORMALLY.match(text)) or any(formula in text for formula in FORMULAS)


def _garbled(text: str) -> float:
    """The share of its words that are none. Names are not judged, and one rare word is forgiven."""
    faults = sum(not is_word(word) for word in PLAIN_WORD.findall(text)) + len(STRAY.findall(text))
    return max(0, faults - 0.5) * (faults > 1) / len(text.split())
