"""The court that a cause title names."""

import re
from collections.abc import Sequence

# Each High Court by its usual name, with the other places that its titles go by.
HIGH_COURTS = {
    "Punjab and Haryana": "Punjab & Haryana", "Allahabad": "", "Andhra Pradesh": "", "Bombay": "",
    "Calcutta": "", "Chhattisgarh": "", "Delhi": "", "Gauhati": "", "Gujarat": "", "Himachal Pradesh": "",
    "Jammu and Kashmir": "Jammu & Kashmir", "Jharkhand": "", "Karnataka": "", "Kerala": "",
    "Madhya Pradesh": "M.P.", "Madras": "", "Manipur": "", "Meghalaya": "", "Orissa": "Odisha", "Patna": "",
    "Rajasthan": "", "Sikkim": "", "Telangana": "", "Tripura": "", "Uttarakhand": "Uttaranchal",
}  # fmt: skip
ORDINALS = "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Federal".split()
NAMES_A_COURT = re.compile(
    r"\W*(in |before )?(the )?(hon\S*ble )?((?:(?!from|by|of|to|clerk|against|under)[\w.&']+ ){0,6}"
    r"(court|tribunal|commission|forum)\b(?! no\b| room|:| made).*)",
    re.IGNORECASE,
)
CIRCUIT = re.compile(rf"\b({'|'.join(ORDINALS)}|District of Columbia) Circuit", re.IGNORECASE)
DISTRICT = re.compile(
    r"\b((?:Northern|Southern|Eastern|Western|Central|Middle) )?District of "
    r"((?:New|North|South|West|Puerto|Rhode) )?([A-Z]+)",
    re.IGNORECASE,
)
JUDGES_COURT = re.compile(
    r"\b((?:additional |addl\.? |chief |principal |special |senior |metropolitan |judicial "
    r"|district |sessions? "
    r"|civil |city |and |& )+(?:judge|magistrate))\b",
    re.IGNORECASE,
)
UNSPACED = {
    "supremecourtofindia": "Supreme Court of India",
    "supremecourtoftheunitedstates": "Supreme Court of the United States",
}


def court_in(heading: Sequence[str]) -> str | None:
    for at, line in enumerate(heading[:40]):
        if known := UNSPACED.get(re.sub(r"^inthe|[^a-z]", "", re.sub(r"[^a-z]", "", line.lower()))):
            return known
        if (named := NAMES_A_COURT.match(line)) and (
            name := _named(named[4], " ".join(heading[at : at + 3]))
        ):
            return name
        if re.match(r"(?i)before the \w+ bench of \w+ high court", line):
            return _high_court(line)
    return None


def _named(name: str, with_next_lines: str) -> str | None:
    lower = name.lower()
    if "high court" in lower:
        return _high_court(name) or _high_court(with_next_lines) or _as_printed(name)
    if "court of appeal" in lower and (circuit := CIRCUIT.search(with_next_lines)):
        return f"United States Court of Appeals for the {_titled(circuit[0])}"
    if federal := re.match(r"(united states|u\. ?s\.) (district|bankruptcy) court", lower):
        district = DISTRICT.search(with_next_lines)
        return district and f"United States {federal[2].title()} Court for the {_titled(district[0])}"
    if lower.startswith("court of") and (judge := JUDGES_COURT.search(with_next_lines)):
        return f"Court of the {_titled(re.sub(r'(?i)addl[.]?', 'Additional', judge[1]).replace('&', 'and'))}"
    return _as_printed(name)


def _high_court(text: str) -> str | None:
    places = {
        text.lower().find(spelling.lower()): name
        for name, other in HIGH_COURTS.items()
        for spelling in filter(None, (name, other))
    }
    places.pop(-1, None)
    return f"{places[min(places)]} High Court" if places else None


def _as_printed(name: str) -> str | None:
    """Without its seat or bench. A bare "District Court" or a judge's own name is no court's name."""
    name = re.split(r"(?i)[,:(]| at | \S+ bench", name)[0].strip(" .")
    personal = re.search(r"(?i)\b(sh|shri|sri|mr|ms|mrs|smt|dr)\b|\d|\b(of|the|for)$", name)
    return (
        _titled(name)
        if 2 < len(name.split()) < 10 and not personal and not name.split()[-1].islower()
        else None
    )


def _titled(name: str) -> str:
    return re.sub(r"(?<= )(Of|The|For|And)\b", lambda word: word[0].lower(), name.title())
