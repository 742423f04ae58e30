"""The outcome in a word or two, from the sentences that the summary is sure of."""

import re

from legalocr_plugin.summary import Summary
from legalocr_plugin.summary.disposal import PROCEEDINGS, RULES
from legalocr_plugin.summary.sentences import Role

OF_A_PROCEEDING = {
    "Allowed": r"allow(?:ed|s)?|succeeds?",
    "Dismissed": r"dismiss(?:ed|es)?|fails?|reject(?:ed|s)?",
    "Disposed of": r"disposed?[ -]off?",
    "Granted": r"grant(?:ed|s)?",
    "Denied": r"den(?:y|ied|ies)",
    "Decreed": r"decreed",
}
OF_A_JUDGMENT = {
    "Affirmed": r"affirm(?:ed|s)?",
    "Reversed": r"reverse[ds]?",
    "Vacated": r"vacate[ds]?",
    "Set aside": r"set[ -]aside|quash(?:ed|es)?",
    "Acquitted": r"acquit(?:ted|s)?",
    "Convicted": r"convicted",
}
PARTLY = re.compile(r"\b(partly|partially|in part|to th\w+ (\w+ )?extent)\b", re.IGNORECASE)


def result_of(summary: Summary) -> str | None:
    """None where two appeals go different ways."""
    results = {_result(each.text) for each in summary.sentences if each.role is Role.OUTCOME}
    if "Disposed of" in results:  # the sentence beside it may be a direction, and no outcome
        return "Disposed of"
    return results.pop() if len(results) == 1 else None


def _result(sentence: str) -> str | None:
    rules = RULES.search(sentence)
    ruling = sentence[rules.start() if rules else 0 :]
    own = (
        _verbs(OF_A_PROCEEDING, ruling)
        if re.search(rf"(?i)(?<!court of )\b({PROCEEDINGS}|SLPs?)\b", sentence)
        else []
    )
    found = own or _verbs(OF_A_JUDGMENT, ruling)
    decisive = [word for word in found if word != "Disposed of"] or found
    # "The appeal is allowed and the suit is dismissed" is one outcome; two appeals or motions are two.
    several = len(re.findall(r"(?i)(?<!court of )\b(appeal|motion)", sentence)) > 1
    if not decisive or (len(set(decisive)) > 1 and (several or "in part" in sentence.lower())):
        return None
    return (
        f"Partly {decisive[0].lower()}"
        if PARTLY.search(sentence) and decisive[0] != "Disposed of"
        else decisive[0]
    )


def _verbs(words: dict[str, str], text: str) -> list[str]:
    """In the order in which they stand."""
    places = {
        found.start(): word
        for word, verb in words.items()
        if (found := re.search(rf"(?i)\b(?:{verb})\b", text))
    }
    return [places[at] for at in sorted(places)]
