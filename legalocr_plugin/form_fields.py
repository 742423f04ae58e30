"""The fields of a boxed form, as they stand in a document's text: one to a line, after the printed label.

    Name of applicant: ⟦RAVI KUMAR⟧
    Legal aid ☒

Judgments are full of square brackets, so a value has white ones. A search ignores them.
"""

import re
from dataclasses import dataclass

OPEN, CLOSE = "⟦", "⟧"
TICKED, UNTICKED = "☒", "☐"
SIGNS = OPEN + CLOSE + TICKED + UNTICKED
FIELD = re.compile(rf"([^{SIGNS}]*)(?:{OPEN}([^{SIGNS}]*){CLOSE}|([{TICKED}{UNTICKED}]))")
NUMBERING = re.compile(r"^\(?(\d{1,2}|[a-z])[.)] ")


@dataclass(frozen=True)
class FormField:
    label: str  # without its number and its colon; empty if the form prints none
    value: str | bool  # a tick box gives a bool
    page: int  # from 1


def written(value: str) -> str:
    """A value as it stands in the text."""
    return value if value in (TICKED, UNTICKED) else f"{OPEN}{value}{CLOSE}"


def form_fields(text: str) -> list[FormField]:
    """The fields of a text that has a form feed between its pages, in order."""
    return [
        FormField(_plain(label), tick == TICKED if tick else value.strip(), number)
        for number, page in enumerate(text.split("\f"), 1)
        for line in page.splitlines()
        if (found := FIELD.fullmatch(line.strip()))
        for label, value, tick in [found.groups()]
        if _plain(label) or not tick
    ]


def _plain(label: str) -> str:
    return NUMBERING.sub("", " ".join(label.split())).strip(" :*")
