"""Find the sentences in which the present court rules, and not a lower court's ruling or a party's plea."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from legalocr_plugin.summary import disposal
from legalocr_plugin.summary.disposal import lean
from legalocr_plugin.summary.prose import is_prose

OPENS_AN_OPINION = re.compile(
    r"((CHIEF |MR\.? )?JUSTICE|LORD|LADY|SIR|BARONESS) [A-Z]{2}|[A-Z][\w. ]{2,30}, ((C\. ?)?J\.|\w+ Judge,)"
)
DISSENTING = re.compile(r"[,(] ?(partly )?dissenting\b(?!\)[.;,])", re.IGNORECASE)
SPEAKS_ALONE = re.compile(r"\bI\b.{0,60}\b(would|should)\b")
SHOUTED = re.compile(r"\b(AFFIRMED?|REVERSED?|VACATED?|GRANTED|DENIED|DISMISSED)\b")  # American courts do
MINUTE = "RECORD OF PROCEEDINGS"
QUOTE = re.compile(r'(“|(?<![^\s:(-])"(?=\w))|”|"')  # the group is an opening one
LAST_SENTENCES, LAST_SHARE = 14, 0.12  # the close of an opinion, where a court rules
QUOTATION_SENTENCES = 6


@dataclass(frozen=True)
class Ruling:
    places: tuple[int, ...] = ()  # among the sentences, the weightiest first
    sure: bool = False


def dissents(sentences: Sequence[str]) -> set[int]:
    """The sentences of opinions that say that they dissent."""
    found, dissenting = set(), False
    for at, text in enumerate(sentences):
        if OPENS_AN_OPINION.match(text):
            dissenting = bool(DISSENTING.search(" ".join(sentences[at : at + 2])[:200]))
        if dissenting:
            found.add(at)
    return found


def find_ruling(sentences: Sequence[str], chances: Sequence[float]) -> Ruling:
    """`chances` are the role model's, that each sentence is part of the ruling."""
    # The registry's minute, which may follow a signed judgment, also reports on other cases.
    minute = next(
        (at for at, text in enumerate(sentences) if at > 2 * LAST_SENTENCES and MINUTE in text), None
    )
    sentences = sentences[:minute]
    scores = {
        at: _weight(sentences[at]) + 2 * chances[at] + at / len(sentences) for at in _rulings(sentences)
    }
    if any(map(disposal.PLEADS.search, sentences[max(scores, default=0) :][-40:])):
        return Ruling()
    if not scores:
        return _likeliest(sentences, chances)
    deciding = [at for at in scores if lean(sentences[at])]
    if any(
        b - a > LAST_SENTENCES and lean(sentences[a]) != lean(sentences[b])
        for a in deciding
        for b in deciding
    ):
        by_majority = [at for at in deciding if disposal.MAJORITY.search(sentences[at])]
        return Ruling((by_majority[-1],), sure=True) if by_majority else Ruling((deciding[0],))
    for at in deciding:  # the leading opinion rules, and the others only agree
        scores[at] -= bool(SPEAKS_ALONE.search(sentences[at]) and disposal.AGREES.search(sentences[at]))
    best = max(scores, key=scores.__getitem__)
    # One appeal may be allowed and another dismissed. A reporter's two words are no second ruling.
    others = [
        at for at in deciding if lean(sentences[best]) not in ("", lean(sentences[at])) and scores[at] > 2
    ]
    if not (others or disposal.DECIDES.search(sentences[best])):  # "disposed of" does not say who won
        others = sorted(scores.keys() - {best}, key=scores.__getitem__)
    return Ruling((best, *others[-1:]), sure=True)


def _likeliest(sentences: Sequence[str], chances: Sequence[float]) -> Ruling:
    """For a ruling in unusual words. A letter's last line also looks like one, so the text must be long."""
    long = len(sentences) > 2 * LAST_SENTENCES
    likely = [at for at, text in enumerate(sentences) if long and chances[at] > 0.3 and is_prose(text)]
    likely = [
        at
        for at in likely
        if disposal.MATTER.search(sentences[at]) and not disposal.REPORTS.search(sentences[at])
    ]
    return Ruling((max(likely, key=chances.__getitem__),) if likely else ())


def _rulings(sentences: Sequence[str]) -> Iterator[int]:
    closes, apart = _closes(sentences), dissents(sentences)
    one_judge = (
        sum(bool(disposal.ONE_JUDGE.search(text)) for text in sentences if "I " in text or " my " in text) > 1
    )
    for at, text in enumerate(sentences):
        if at in apart or not (
            at in closes or (" would " in text and SPEAKS_ALONE.search(text) and lean(text))
        ):
            continue
        rules = disposal.RULES.search(text) or (one_judge and disposal.PROPOSES.search(text))
        if rules and _is_about_the_case(text) and not _is_anothers(sentences, at, rules.end()):
            yield at


def _closes(sentences: Sequence[str]) -> set[int]:
    count = len(sentences)
    # Lists of witnesses, exhibits and addressees may follow the last of the prose.
    last = next(
        (at for at in reversed(range(count)) if is_prose(sentences[at]) and is_prose(sentences[at - 1])), 0
    )
    ends = [
        at for at, text in enumerate(sentences) if OPENS_AN_OPINION.match(text) or text == "It is so ordered."
    ]
    reach = max(LAST_SENTENCES, int(LAST_SHARE * count))
    shouted = {at for at in range(count // 2, count) if SHOUTED.search(sentences[at])}
    return shouted.union(*(range(end - reach, end) for end in [*ends, last + 3, count] if end > count / 5))


def _is_about_the_case(text: str) -> bool:
    if disposal.HOUSEKEEPING.search(text):
        return bool(lean(text))
    return bool(disposal.MATTER.search(text)) or len(text.split()) < 5


def _is_anothers(sentences: Sequence[str], at: int, end: int) -> bool:
    """Whether the words up to `end` are reported, only supposed, or quoted."""
    head, tail = sentences[at][:end], sentences[at][end:]
    reported = any(
        not disposal.OWN_REPORT.search(head, 0, cue.end()) for cue in disposal.REPORTS.finditer(head)
    )
    earlier = sentences[max(0, at - QUOTATION_SENTENCES) : at]
    before = QUOTE.findall(" ".join([*earlier, head]))
    after = QUOTE.findall(" ".join([tail, *sentences[at + 1 : at + QUOTATION_SENTENCES]]))
    quoted = before and before[-1] and after and not after[0]
    introduced = earlier and disposal.INTRODUCES_A_QUOTATION.search(earlier[-1])
    return bool(reported or disposal.SUPPOSES.search(head) or quoted or introduced)


def _weight(text: str) -> float:
    """A full sentence on the proceeding itself says more than a reporter's two words or a direction."""
    words, decides = len(text.split()), bool(disposal.DECIDES.search(text))
    on_the_proceeding = bool(disposal.PROCEEDING.search(text))
    concludes = bool(disposal.CONCLUDES.search(text))
    return on_the_proceeding * (1 + decides) + decides + concludes / 2 - 2 * (words < 4) - words / 50
