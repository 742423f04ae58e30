"""The provisions that a document cites, each in one spelling: `Section 498A IPC`, `28 U.S.C. § 1331`."""

import re
from collections import Counter
from collections.abc import Iterator

MOST = 30  # the most cited; a long judgment mentions a hundred in passing
STATUTES = {
    "IPC": r"I\.? ?P\.? ?C\b|(?:Indian )?Penal Code",
    "CrPC": r"Cr\.? ?P\.? ?C\b|Code of Criminal Procedure|Criminal Procedure Code",
    "CPC": r"C\.? ?P\.? ?C\b|Code of Civil Procedure|Civil Procedure Code",
    "BNSS": r"B\.?N\.?S\.?S\b|Bharatiya Nagarik Suraksha Sanhita",
    "BNS": r"B\.?N\.?S\b|Bharatiya Nyaya Sanhita",
    "Constitution": r"(?:Indian )?Constitution\b(?! \()",
    "Evidence Act": r"(?:Indian )?Evidence Act",
    "Negotiable Instruments Act": r"N\.? ?I\.? Act|Negotiable Instruments? Act",
    "NDPS Act": r"N\.?D\.?P\.?S\.? Act|Narcotic Drugs (?:and|&) Psychotropic Substances Act",
    "Prevention of Corruption Act": r"P\.? ?C\.? Act|Prevention of Corruption Act",
    "Income Tax Act": r"(?:Indian )?Income[- ]tax Act",
    "Transfer of Property Act": r"T\.? ?P\.? Act|Transfer of Property Act",
    "Motor Vehicles Act": r"M\.? ?V\.? Act|Motor Vehicles? Act",
}
KNOWN = re.compile("|".join(f"({pattern})" for pattern in STATUTES.values()), re.IGNORECASE)
OTHER_ACT = re.compile(r"(?:[A-Z][A-Za-z.-]+ (?:(?:of|and|&|for|to|from) )?){1,8}?(?:Act|ACT)\b")
NUMBER = (
    r"\d{1,3}(?:[- ]{0,3}(?-i:(?!OF|TO|OR|IS|IN|R/W|PC|NI|MV)[A-Z]{1,2})\b(?!\. [A-Z]\.|\.[A-Z])"
    r"|-?[a-e]\b)?(?: ?\((?:\d\d?[A-Z]?|[a-z]{1,4})\))*(?![\d]|\.\d)"
)
JOINER = r"(?: ?[,/&] ?|,? (?:and|or|read with|r/w\.?) )"
CITATION = re.compile(
    rf"(?<![\w-])(?:(?P<section>sections?|secs?\.?|u/ss?\.?|(?<![.'’] )(?<![.'’])ss?\.)"
    rf"|(?P<article>articles?|arts?\.)) ?"
    rf"(?P<numbers>{NUMBER}(?:{JOINER}(?:sections? )?{NUMBER})*),? ?(?:of )?(?:the )?",
    re.IGNORECASE,
)
RULE = re.compile(
    r"\bOrder ([IVXL]+|\d\d?),? Rules? (\d{1,3})-?([A-Z]\b)?(?: ?\(\w\))*,? (?:of )?(?:the )?", re.IGNORECASE
)
AMERICAN = re.compile(
    r"\b(\d\d?) (U\. ?S\. ?C|C\. ?F\. ?R)\.?(?: ?A\.)? ?(?:§+"
    r"|[Ss]ec(?:tion|\.))? ?(\d+[a-z]*(?:\.\d+|(?<=[a-z])-\d+)?)(?! ed)"
)
BRACKETED_LETTER = re.compile(r"(?<=\d{3})\(([A-E])\)")  # 120(B) is section 120B, and no clause
ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}


def provisions_in(text: str) -> tuple[str, ...]:
    """The most cited first. A bare `Section 5` is left out if the same number is also cited with its Act."""
    text = " ".join(text.split())
    cited = Counter([*_sections(text), *_rules(text), *_american(text)])
    placed = {provision for provision, statute in cited if statute}
    kept = (
        f"{provision} {statute}".strip()
        for (provision, statute), _ in cited.most_common()
        if statute or provision not in placed
    )
    return tuple(kept)[:MOST]


def _sections(text: str) -> Iterator[tuple[str, str]]:
    for found in CITATION.finditer(text):
        statute = _statute(text, found.end())
        numbers = re.findall(NUMBER, found["numbers"], re.IGNORECASE)
        # Without an Act or a plural, what follows a comma may be any figure.
        for number in numbers if statute or "s" in found[0].split()[0][-2:].lower() else numbers[:1]:
            head, bracket, rest = BRACKETED_LETTER.sub(r"\1", re.sub(r"[- ]", "", number)).partition("(")
            yield (
                f"{'Section' if found['section'] else 'Article'} {head.upper()}{bracket}{rest.lower()}",
                statute,
            )


def _statute(text: str, at: int) -> str:
    if known := KNOWN.match(text, at):
        return list(STATUTES)[(known.lastindex or 1) - 1]
    other = OTHER_ACT.match(text, at) if text.endswith(("of ", "the ", "OF ", "THE "), 0, at) else None
    if not other or re.search(r"(?i)\b(act|said|code|sections?|rules?|principal|amend\w+)\b.", other[0]):
        return ""
    return other[0].removeprefix("Indian ")


def _rules(text: str) -> Iterator[tuple[str, str]]:
    for found in RULE.finditer(text):
        order, rule, letter = found.groups("")
        yield (
            f"Order {order if order.isdigit() else _arabic(order)} Rule {rule}{letter.upper()}",
            _statute(text, found.end()),
        )


def _american(text: str) -> Iterator[tuple[str, str]]:
    for title, code, section in AMERICAN.findall(text):
        yield f"{title} {code.replace(' ', '')}. § {section}", ""


def _arabic(numeral: str) -> int:
    values = [ROMAN[letter] for letter in numeral.upper()]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )
