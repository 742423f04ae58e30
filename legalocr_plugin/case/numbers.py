"""A case's own number: `Civil Appeal 123/2019`, or an American docket number."""

import re
from collections.abc import Sequence

INDIAN = re.compile(
    r"(?P<kind>[A-Z][A-Z.()&/ -]{0,60}?)[ .:-]*(?:\bNos?\b\.?(?: ?\(s\)\.?)?|(?<=[.)])Nos?\.?)?[ .:-]*"
    r"(?P<number>\d{1,6})(?: ?- ?(?P<last>\d{1,6}))?(?:(?: ?[,&] ?| and )\d{1,6}(?:-\d+)?)*"
    r"(?: ?of ?| ?/ ?| ?/(?P<seat>[A-Z]{3,5})/)(?P<year>(?:19|20)\d\d)\b(?!/)",
    re.IGNORECASE,
)
FEDERAL = re.compile(r"\b(\d):(\d\d)[- ]?(cv|cr|mj|mc|md|bk|ap)[- ]?(\d{1,6})", re.IGNORECASE)
DOCKET = re.compile(
    r"(?:^|\b(?:case|docket|action) )(?:nos?\.?"
    r"|number)[ :]*((?:[A-Z]{1,4}[- ]?)?\d\d(?:\d\d)?[- ](?:(?!OF)[A-Z]{2}[- ])?\d{1,6}"
    r"(?: \d{3})?)\b"
    r"|\b(?:Appellate )?Case: ?(\d\d-\d{4,5})\b",
    re.IGNORECASE,
)
FILING_STAMP = re.compile(r"^(Appellate )?Case\b.{5,50}\b(Doc(ument|#)|Page:).{0,30}Filed", re.MULTILINE)
NOT_YET_NUMBERED = re.compile(r"\bNo(s|\(s\))?\b[\W_]*(of |/)\d{4}$", re.IGNORECASE)
LEAD_IN = re.compile(r"^\W*(case ?:-|\d+ |R/)?\W*", re.IGNORECASE)
ANOTHER_CASE = re.compile(
    r"\W*(arising|against|@|in\b(?! the (high|supreme))|from|with|and|on appeal|appeal from|connected|prayer)"
    r"|\W*(F\.?I\.?R|crime|cr\.? ?no|P\.?S\b|CNR|item|court no|act\b|\d{4} ?[(:]|\(\d{4}\))",
    re.IGNORECASE,
)
# Abbreviations without their dots and brackets.
KINDS = {
    "Civil Appeal": "ca civilappeals",
    "Criminal Appeal": "crla cra crlappeal crappeal criminalappeals",
    "Writ Petition": "wp writpetitions",
    "Writ Petition (Civil)": "wpc wpcivil writpetitionc writpetitionscivil",
    "Writ Petition (Criminal)": "wpcrl writpetitioncrl writpetitionscriminal",
    "Review Petition (Civil)": "reviewpetitionc",
    "Civil Writ Petition": "cwp",
    "Writ Appeal": "wa",
    "Special Leave Petition (Civil)": "slpc slpcivil specialleavepetitionc",
    "Special Leave Petition (Criminal)": "slpcrl slpcriminal specialleavepetitioncrl",
    "Civil Suit": "cs",
    "Original Suit": "os",
}
KIND_WORDS = re.compile(
    r"\b(appeal|petition|application|suit|case|revision|writ|reference|complaint|trial|misc|bail)",
    re.IGNORECASE,
)


def _letters(kind: str) -> str:
    return re.sub(r"[^a-z]", "", kind.lower())


SPELT_OUT = {short: kind for kind, shorts in KINDS.items() for short in (*shorts.split(), _letters(kind))}


def case_number(heading: Sequence[str]) -> str | None:
    """The first below the court's name. Above it is a running head, which abbreviates or is out of date."""
    court = next(
        (at for at, line in enumerate(heading[:12]) if re.search(r"(?i)\b(high|supreme) court", line)), 0
    )
    pairs = list(zip(heading, ["", *heading], strict=False))
    for line, before in pairs[court:] + pairs[:court]:
        if ANOTHER_CASE.match(line) or re.search(r"\b(out of|against|in|from)\W*$", before, re.IGNORECASE):
            continue
        if NOT_YET_NUMBERED.search(line):
            return None
        if number := _indian(LEAD_IN.sub("", line)) or _american(line):
            return number
    return None


def stamped_number(text: str) -> str | None:
    """From the header that an American court's filing system prints on every page."""
    stamp = FILING_STAMP.search(text[:6000])
    return _american(stamp[0]) if stamp else None


def _indian(line: str) -> str | None:
    found = INDIAN.match(line)
    if not found or not (kind := _kind(found["kind"])):
        return None
    first, last = found["number"], found["last"]
    span = f"-{first[: max(0, len(first) - len(last))]}{last}" if last else ""  # 9739-40 is 9739-9740
    seat = f"/{found['seat'].upper()}" if found["seat"] else ""
    return f"{kind} {int(first)}{span}{seat}/{found['year']}"


def _kind(printed: str) -> str | None:
    letters = _letters(printed)
    if letters in SPELT_OUT:
        return SPELT_OUT[letters]
    if re.search(r"(?i)\b(dated?|on|of|the|v|vs|versus|act)\b|^no", printed):
        return None
    if KIND_WORDS.search(printed):
        return " ".join(printed.replace("(", " (").replace(".", " ").split()).title()
    return letters.upper() if 1 < len(letters) < 12 else None


def _american(line: str) -> str | None:
    if found := FEDERAL.search(line):
        office, year, kind, number = found.groups()
        return f"{office}:{year}-{kind.lower()}-{int(number):05}"
    if found := DOCKET.search(line):
        return (found[1] or found[2]).upper().replace(" ", "-")
    return None
