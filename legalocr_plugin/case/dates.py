"""The day on which a case was decided, and not one on which it was heard, reserved or filed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]*"
DAY, YEAR = r"\d\d?(?: ?(?:st|nd|rd|th))?", r"(?:1[89]|20)\d\d"
DATE = re.compile(
    rf"(?<![\w/.])(?:({DAY})(?: day)?(?: of)?[ ,.-]*({MONTH})[ ,.-]*({YEAR})"
    rf"|({MONTH})\.? ?({DAY})[ ,]+({YEAR})|(\d\d?) ?[./-] ?(\d\d?) ?[./-] ?({YEAR}))(?!\d)",
    re.IGNORECASE,
)
DECIDED = re.compile(
    r"(?:(?:decided|delivered|pronounced|announced)(?: in (?:the )?open court)?(?: on"
    r"| today)?(?: this)?(?: the)?"
    r"|date of (?:the )?(?:decision|judge?ment|order|pronounc\w+(?: (?:of )?(?:the )?(?:order|judge?ment))?)"
    r"|(?:decision|judge?ment|order) date|judge?ment given on)\W*$",
    re.IGNORECASE,
)
DATED = re.compile(r"\W*((\w+, )?(dated?|on)\W*(this )?(the )?|(\w+day,? |this )(the )?)?", re.IGNORECASE)
PLACE = re.compile(r"([A-Za-z ]{4,20}[,;] ?)?")
OTHER_DAY = re.compile(
    r"(?i)reserved|heard|hearing|argued|filed|institution|against|arising|impugned|next|list|upload"
)
AMERICAN = re.compile(r"(?i)united states|\bU\. ?S\.|\bcounty\b|\bcircuit\b|\bdocket\b")
SIGNED = re.compile(r"[. ]{6,}[, ]*(CJI?|J)\W*")  # a judge's line; the record of proceedings may follow
CLOSING_LINES = 14


def decision_date(heading: Sequence[str], text: str, ruled: bool) -> date | None:
    """A date with no label counts only in a document that rules, and only if no other rivals it."""
    last = [" ".join(line.split()) for line in text[-6000:].splitlines() if line.strip()]
    signed = [at for at, line in enumerate(last) if SIGNED.fullmatch(line)]
    closing = last[signed[-1] :][:6] if signed else last[-CLOSING_LINES:]
    month_first = bool(AMERICAN.search(" ".join(heading)))
    labelled, bare = set(), set()
    for lines in (heading, closing):
        for earlier, before, day, after in _dates(lines, month_first):
            if DECIDED.search(before) or (not before and DECIDED.search(earlier)):
                labelled.add(day)
            elif (DATED.fullmatch(before) or PLACE.fullmatch(before)) and _stands_alone(
                earlier, before, after
            ):
                bare.add(day)
    found = labelled or (bare if ruled else set())
    return found.pop() if len(found) == 1 else None


def _stands_alone(earlier: str, before: str, after: str) -> bool:
    runs_on = re.search(r"\b[a-z]+$", earlier) or (OTHER_DAY.search(earlier) and not DATE.search(earlier))
    ends = len(after.strip(" .,;")) < 2 or re.match(r" ?/| This (appeal|petition|matter)| These", after)
    return bool(ends and not runs_on and not OTHER_DAY.search(before))


def _dates(lines: Sequence[str], month_first: bool) -> Iterator[tuple[str, str, date, str]]:
    """Each with the line above it, and what stands before and after it on its own."""
    for line, earlier in zip(lines, ["", *lines], strict=False):
        for found in DATE.finditer(line):
            first, second, year = filter(None, found.groups())
            day, month = (
                (second, first) if first.isalpha() or (month_first and second.isdigit()) else (first, second)
            )
            number = int(month) if month.isdigit() else MONTHS.index(month[:3].lower()) + 1
            with suppress(ValueError):  # no such day
                yield (
                    earlier,
                    line[: found.start()],
                    date(int(year), number, int(re.split(r"\D", day)[0])),
                    line[found.end() :],
                )
