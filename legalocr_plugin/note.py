"""The one note that LegalOCR keeps on a document."""

import hashlib
import re
from collections.abc import Sequence

MARKER = re.compile(r"^Automatic note by LegalOCR \[([0-9a-f]{8})\]\Z", re.MULTILINE)


def fingerprint(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]


def compose(sections: Sequence[str], text: str) -> str:
    """The sections, then the marker line with the fingerprint of the text that they were made from."""
    return "\n\n".join([*sections, f"Automatic note by LegalOCR [{fingerprint(text)}]"])


def is_ours(note: str) -> bool:
    return bool(MARKER.search(note))
