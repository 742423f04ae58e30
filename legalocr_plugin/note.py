"""The one note that LegalOCR keeps on a document. It is also the only state that it keeps."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass

SIGNATURE = "Automatic note by LegalOCR ["
PENDING = "pending"
MARKER = re.compile(rf"^{re.escape(SIGNATURE)}([0-9a-f]{{8}})(?: (\w+))?\]\Z", re.MULTILINE)
WARNINGS_HEADING = "To check"
WARNINGS = re.compile(rf"{WARNINGS_HEADING}\n\n(.+?)\n\n", re.DOTALL)


@dataclass(frozen=True)
class NoteState:
    read: str  # the fingerprint of the text as it was read
    describes: str  # that of the text which the note was made from, or PENDING
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, note: str) -> "NoteState | None":
        """None for a person's note: the marker tells ours, where a missing author would not."""
        if not (marker := MARKER.search(note)):
            return None
        warnings = WARNINGS.match(note)
        return cls(marker[1], marker[2] or marker[1], tuple(warnings[1].split("\n")) if warnings else ())

    def note(self, sections: Sequence[str] = ()) -> str:
        """The warnings, the sections, and the marker line."""
        prints = self.read if self.describes == self.read else f"{self.read} {self.describes}"
        warnings = [WARNINGS_HEADING, "\n".join(self.warnings)] if self.warnings else []
        return "\n\n".join([*warnings, *sections, f"{SIGNATURE}{prints}]"])


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]
