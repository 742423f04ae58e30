"""The cause title: what stands before a document's running text."""

import re

MOST_LINES = 120
SPACED_OUT = re.compile(r"(\w ){4,}\w")
TITLE = re.compile(
    r"\W*(oral |common |c\.?a\.?v\.? )?(judge?ment|order|opinion)\W*(\(oral\))?", re.IGNORECASE
)
COURT = re.compile(r"[A-Z ]*\bCOURT\b[A-Z ]*")
SALUTATION = re.compile(r"(Dear|Subject:|Sub:)\W")
SMALL_WORD = re.compile(r"(?<!\S)[a-z]+(?![^\s,.])")
VERB = re.compile(
    r"\b(is|are|was|were|has|have|had|filed|arises?|seeks?|heard|submits?|alleges?)\b", re.IGNORECASE
)


def heading_of(text: str) -> list[str]:
    """Its lines. Case numbers, courts and dates further down are those of other cases."""
    lines = [" ".join(line.split()) for line in text[:12_000].splitlines() if line.strip()][:MOST_LINES]
    lines = [line.replace(" ", "") if SPACED_OUT.fullmatch(line) else line for line in lines]
    court = next(
        (at for at, line in enumerate(lines[:15]) if COURT.fullmatch(line)), 0
    )  # a notice may come first
    for at, line in enumerate(lines):
        if SALUTATION.match(line):
            return []  # a letter names the court that it is sent to
        if (at > 4 and TITLE.fullmatch(line)) or (
            at >= court and _is_running_text(line, *lines[at + 1 : at + 2])
        ):
            return lines[:at]
    return lines


def _is_running_text(line: str, following: str = "") -> bool:
    both = f"{line} {following}"
    small = len(SMALL_WORD.findall(both))
    return (
        len(SMALL_WORD.findall(line)) > 3
        and small > max(8, 0.55 * len(both.split()))
        and bool(VERB.search(both))
    )
