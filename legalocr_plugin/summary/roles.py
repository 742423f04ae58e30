"""Give each sentence of a judgment its role, but for the outcome."""

import re
from collections.abc import Sequence

import numpy as np

from legalocr_plugin.pixels import Floats
from legalocr_plugin.summary.sentences import Role

STATES_AN_ISSUE = re.compile(
    r"\b(questions?|issues?|points?|controversy)\b[^.;]{0,110}\b(is|are)\b[\s,:]+(as to )?whether"
    r"|\b(questions?|issues?) (\w+ ){0,4}(in|by) (this|these|the present) (appeal|case"
    r"|petition)s? (is|are|relate|concern)"
    r"|\bwe (must |are asked to |are called upon to |granted certiorari to |have to |now )?"
    r"(decide|consider|determine|resolve|address)\b[^.;]{0,40}\bwhether"
    r"|\b(appeal|case|petition)s? (raises?|presents?|turns? on|involves?|concerns?|requires?)\b[^.;]{0,60}"
    r"\b(question|issue|whether)|^The (first|second|third) is whether|^Whether\b.*\?$",
    re.IGNORECASE,
)
ARGUES = re.compile(
    r"\b(submit|contend|argu|urg|assert|maintain|submission|contention|repl[iy]|points? out|canvass)",
    re.IGNORECASE,
)
A_COURT_BELOW = re.compile(
    r"^(?!.* v[s.])(?!.*\b[Tt]his Court).*\b([Cc]ourt|Tribunal|[Jj]udge|Circuit|Bench|Magistrate)\b.{0,70}"
    r"\b(held|granted|dismissed|affirmed|reversed|denied|allowed|convicted|acquitted|decreed|rejected)\b"
)
COURT_SPEAKS = re.compile(r"\b(we|our|I|my)\b|\b(We|Our)\b")


def roles_of(sentences: Sequence[str], chances: Floats) -> list[Role]:
    """`chances` are the role model's. A part of a judgment runs on, so a sentence's neighbours have a say."""
    padded = np.pad(chances, ((2, 2), (0, 0)), "edge")
    smooth = sum(weight * padded[at : at + len(chances)] for at, weight in enumerate((1, 2, 4, 2, 1))) / 10
    rows = np.array(smooth)
    rows[: len(rows) // 6 + 1, 0] *= (
        3  # the model has seen no American opinion, but they too open with the facts
    )
    return [_role(text, *row) for text, row in zip(sentences, rows.tolist(), strict=True)]


def _role(text: str, facts: float, arguments: float, reasons: float, ruling: float) -> Role:
    if STATES_AN_ISSUE.search(text):
        return Role.ISSUE
    if COURT_SPEAKS.search(text) and '"' not in text and "“" not in text:
        facts, arguments = facts / 3, arguments / 3
    elif A_COURT_BELOW.search(text):
        facts *= 6
    # A party's plea under "Reasons" would read as the court's view, and the reverse is as bad.
    arguments *= 3 if ARGUES.search(text) else 0.7
    return max((facts, Role.FACTS), (arguments, Role.ARGUMENTS), (reasons + ruling, Role.REASONS))[1]
