"""The one note that LegalOCR keeps on a document. Its last line holds the only state that must last."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

SIGNATURE = "Automatic note by LegalOCR ["
PENDING, STALE = "pending", "stale"  # a note is to be written: for a new reading, or only again
UNKNOWN = "00000000"  # in the place of a fingerprint, where nothing proves that a text is a machine's
MARKER = re.compile(
    rf"^{re.escape(SIGNATURE)}(?P<read>[0-9a-f]{{8}})(?: v(?P<version>\d+))?(?P<flags>(?: \+[a-z]+)*)"
    rf"(?: fields:(?P<filled>[0-9a-f.]+))?"
    r"(?: (?P<describes>\w+))?\]\Z",
    re.MULTILINE,
)
WARNINGS_HEADING = "To check"
WARNINGS = re.compile(rf"{WARNINGS_HEADING}\n\n(.+?)\n\n", re.DOTALL)


class Flag(StrEnum):
    PROOFREAD = "proofread"  # a person vouched for words, perhaps without changing one
    INHERITED = "inherited"  # the text is another reader's
    KEPT = "kept"  # reading it again would have lost some of it


@dataclass(frozen=True)
class NoteState:
    read: str  # the fingerprint of the text as it was read
    describes: str  # that of the text which the note was made from, PENDING or STALE
    warnings: tuple[str, ...] = ()
    flags: frozenset[Flag] = frozenset()
    filled: frozenset[str] = frozenset()  # the `value_print` of each field that we filled
    version: int | None = None  # the id of the version that was read, in a document that has several

    @classmethod
    def of(cls, note: str) -> "NoteState | None":
        """None for a person's note: the marker tells ours, where a missing author would not."""
        if not (marker := MARKER.search(note)):
            return None
        warnings = WARNINGS.match(note)
        return cls(
            marker["read"],
            marker["describes"] or marker["read"],
            tuple(warnings[1].split("\n")) if warnings else (),
            frozenset(flag for flag in Flag if f"+{flag}" in marker["flags"].split()),
            frozenset(marker["filled"].split(".") if marker["filled"] else ()),
            int(marker["version"]) if marker["version"] else None,
        )

    def note(self, sections: Sequence[str] = ()) -> str:
        """The warnings, the sections, and the marker line."""
        marks = [self.read, f"v{self.version}"] if self.version else [self.read]
        marks += [f"+{flag}" for flag in sorted(self.flags)]
        marks += [f"fields:{'.'.join(sorted(self.filled))}"] if self.filled else []
        marks += [self.describes] if self.describes != self.read else []
        warnings = [WARNINGS_HEADING, "\n".join(self.warnings)] if self.warnings else []
        return "\n\n".join([*warnings, *sections, f"{SIGNATURE}{' '.join(marks)}]"])

    def is_machines(self, text: str) -> bool:
        """Whether no person's work is in this text."""
        return self.read == fingerprint(text) and Flag.PROOFREAD not in self.flags


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def value_print(field: str, value: object) -> str:
    """Tells a value of ours from a person's, and is too short to give a name away."""
    return fingerprint(f"{field} {value}")[:5]
