"""The details by which a clerk finds a case, each in one spelling. What is doubtful is left empty."""

import re
import unicodedata
from dataclasses import dataclass, fields
from datetime import date

from legalocr_plugin.case.courts import court_in
from legalocr_plugin.case.dates import decision_date
from legalocr_plugin.case.heading import heading_of
from legalocr_plugin.case.numbers import case_number, stamped_number
from legalocr_plugin.case.parties import parties_in
from legalocr_plugin.case.provisions import provisions_in
from legalocr_plugin.case.result import result_of
from legalocr_plugin.summary import Summary, summarize

DASHES = re.compile("[\N{SOFT HYPHEN}‐‑–−]")


@dataclass(frozen=True)
class CaseDetails:
    case_number: str | None = None
    court: str | None = None
    parties: str | None = None
    decision_date: date | None = None
    outcome: str | None = None
    provisions_cited: tuple[str, ...] = ()

    @property
    def fields(self) -> dict[str, str | date | tuple[str, ...]]:
        """Those that were found, by the names of their custom fields."""
        values = {
            field.name.replace("_", " ").capitalize(): getattr(self, field.name) for field in fields(self)
        }
        return {name: value for name, value in values.items() if value}


def case_details(text: str, summary: Summary | None = None) -> CaseDetails:
    """Of a judgment or a filing. A document with neither a cause title nor a ruling has none."""
    outcome = result_of(summary or summarize(text))
    text = DASHES.sub("-", unicodedata.normalize("NFKC", text))
    heading = heading_of(text)
    number, court, parties = case_number(heading), court_in(heading), parties_in(heading)
    stamped, decided = stamped_number(text), decision_date(heading, text, ruled=bool(outcome))
    if not (outcome or stamped) and sum(map(bool, (number, court, parties, decided))) < 2:
        return CaseDetails()
    return CaseDetails(stamped or number, court, parties, decided, outcome, provisions_in(text))
