"""The first party on each side: `Halloran Grain Stores Ltd. v. Meridian Wharf Trust`."""

import re
from collections.abc import Sequence
from itertools import takewhile

LONGEST_NAME = 60  # so that both fit in a custom field
SIDE = (
    r"(?:appell(?:ant|ee)|petitioner|respondent|plaintiff|defendant|applicant|complainant|accused"
    r"|revisionist|prosecution|claimant|opposite part(?:y|ies))"
)
VERSUS = re.compile(r"(?:^|\s)\W{0,3}(?:versus|vs|v/s|v)\b\W{0,3}?(?:\s|$)", re.IGNORECASE)
LABELS = [
    [re.compile(label, re.IGNORECASE) for label in pair]
    for pair in (
        (
            r"\W*(revision )?(appellant|petitioner|applicant|revisionist"
            r"|plaintiff)[^:]{0,40}:[ -]*(?P<name>.*)",
            r"\W*(respondent|opposite part|defendant)[^:]{0,40}:[ -]*(?P<name>.*)",
        ),
        (r"between ?:?(?P<name>)", r"and ?:?(?P<name>)"),
    )
]
ROLE = re.compile(rf"[\s.,(…-]*\b(?:\w+/)?{SIDE}(?:s|\b).*", re.IGNORECASE)
# What follows a name: fellow parties, parentage, an address, or who acts for it.
AFTER_THE_NAME = re.compile(
    r"[\s,(]+(?:(?:&|and) ?(?:\d+ )?(?:ors|others?|anr|another|\d+)\b|et al|etc\b|[sdwrc]/o\b"
    r"|(?:son|wife|daughter) of"
    r"|aged?\b|through\b|thru?\b|rep(?:resented|\.)|\(?(?:since )?(?:dead|deceased|died)\b|\(d\)"
    r"|by lrs?\b|having\b|a company"
    r"|[ad]/[kb]/a|aka\b).*|,(?! ?(?:inc|llc|ltd|l\.?p|n\.a|jr)\b).*",
    re.IGNORECASE,
)
NOT_A_NAME = re.compile(
    r"\b(courts?|jurisdiction|coram|justice|hon\S*ble|dated?|judge?ment|order|nos?|side|bench"
    r"|between|matter of|present"
    r"|before|reportable|circuit|district of|division|arising|petition|appeal|with|J|slp|page"
    r"|case|syllabus)\b|\d{2}|:|^\W*$|^and$",
    re.IGNORECASE,
)
LEAD_IN = re.compile(r"^(\W*\d\d?[.)]? ?)?\W*((the|m/s|mrs?|ms|smt|shri|sri|sh)\b\.? ?)?", re.IGNORECASE)
TRAILER = re.compile(r"(\.{2}|[;\[\]]|\([^)]*$| \)).*")
ENDS_ABBREVIATED = re.compile(r"\b(ltd|inc|co|corp|[a-z]\.[a-z])$", re.IGNORECASE)
INITIALS = re.compile(
    r"(?!ltd|pvt|dr|st|dy|kr|pt)(CBI|UOI|ICICI|IDBI|[IVX]{2,3}|[^aeiouy\W]{2,4})\W*", re.IGNORECASE
)
COUNSEL = re.compile(r"(?i)\W*(through|represented by|by (sri|adv))\b ?[:.]|.*\b(adv(ocate)?s?|counsel)\b")
ADDRESS = re.compile(
    r"(?i)\d|,$|\b([sdwrc]/o|road|street|nagar|district|village|resident|rep\. by|through)\b"
)


def parties_in(heading: Sequence[str]) -> str | None:
    names = [_name(side) for side in _after_labels(heading) or _around_versus(heading)]
    return " v. ".join(names) if len(names) == 2 and all(names) else None


def _after_labels(heading: Sequence[str]) -> list[str]:
    """`Appellant:` and `Respondent:`, or `Between` and `And`, each with its name beside or below it."""
    for first, second in LABELS:
        sides, start = [], 0
        for label in (first, second):
            for at in range(start, len(heading)):
                if found := label.fullmatch(heading[at]):
                    sides.append(found["name"] or _first_of([*heading[at + 1 : at + 4]]))
                    start = at + 1
                    break
        if len(sides) == 2:
            return sides
    return []


def _around_versus(heading: Sequence[str]) -> list[str]:
    alone = [
        at
        for at, line in enumerate(heading)
        if VERSUS.fullmatch(ROLE.sub("", line) or line) or re.search(rf"(?i){SIDE}\S* versus$", line)
    ]
    for at in alone[:1] or [at for at, line in enumerate(heading) if VERSUS.search(line)][:1]:
        left, right = VERSUS.split(heading[at], maxsplit=1)
        below = [line for line in (right, *heading[at + 1 : at + 6]) if line]
        return [_first_above([*heading[:at], left]), _first_of(below)]
    return []


def _first_above(lines: list[str]) -> str:
    """From the versus upwards: past counsel and the side's label, to the top of the list of parties."""
    lines = [line for line in lines if line]
    if any(COUNSEL.match(line) for line in lines[-2:]):
        labels = [at for at, line in enumerate(lines) if ROLE.search(line) and not COUNSEL.match(line)]
        lines = lines[: labels[-1] + 1] if labels else []
    if lines and not ROLE.sub("", lines[-1]):
        lines.pop()
    numbered = [at for at, line in enumerate(lines) if re.match(r"1[.)] ?[A-Z]", line)]
    if numbered:
        return _first_of(lines[numbered[-1] :])
    block = list(takewhile(lambda line: not _is_furniture(line), reversed(lines)))[::-1]
    return _first_of(block) if len(block) < 9 else ""


def _is_furniture(line: str) -> bool:
    """A line of the title above the parties. An address also has numbers, but no year and no court."""
    return bool(
        re.search(r"(?i)\b(18|19|20)\d\d\b|^\W*$", line)
        or NOT_A_NAME.search(re.sub(r"(?i)\d|\bno\b|\bJ\b\.(?!$)", "", ROLE.sub("", line)) or "x")
    )


def _first_of(lines: list[str]) -> str:
    """A name runs on to a second line if the side's label or its fellow parties follow there."""
    first, second, third = [*takewhile(lambda line: not VERSUS.fullmatch(line), lines), "", "", ""][:3]
    if ROLE.search(first) or AFTER_THE_NAME.search(first):
        return first
    more = ROLE.sub("", second)
    open_ended = re.search(r"(?i)(\b(of|and|for|the|pvt\.?|private)|&)$", first)
    closes = ROLE.search(second) or AFTER_THE_NAME.search(f" {second}") or not ROLE.sub("", third or "x")
    runs_on = open_ended or (closes and not ADDRESS.search(AFTER_THE_NAME.sub("", f" {more}")))
    return f"{first} {more}" if runs_on else first


def _name(printed: str) -> str:
    name = AFTER_THE_NAME.sub("", f" {ROLE.sub('', printed)}")
    name = TRAILER.sub("", LEAD_IN.sub("", name)).rstrip(" .,&-")
    if (
        not 1 < len(name) <= LONGEST_NAME
        or NOT_A_NAME.search(re.sub(r"\bJ\.", "", name))
        or name[0].islower()
    ):
        return ""
    return " ".join(map(_cased, name.split())) + "." * bool(ENDS_ABBREVIATED.search(name))


def _cased(word: str) -> str:
    """One spelling, whether or not the title was in capitals."""
    if word.lower() in ("of", "and", "for", "the"):
        return word.lower()
    return word.upper() if INITIALS.fullmatch(word) else re.sub(r"'S\b", "'s", word.title())
