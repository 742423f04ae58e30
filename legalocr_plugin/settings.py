"""How to read."""

import os
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

ENGINES = "line", "glyph", "tesseract"
SCRIPTS = {"ben": "Bengali", "hin": "Hindi", "tel": "Telugu", "urd": "Urdu"}  # with a model, as English has
MOST_PAGES = 10_000
MOST_PIXELS = 250_000_000  # on one page


class Mode(StrEnum):
    AUTO = "auto"  # keep digital text, and read the pictures
    FORCE = "force"  # read every page as a picture
    OFF = "off"  # read nothing; keep whatever text the file has


@dataclass(frozen=True)
class Settings:
    engine: str = "line"
    language: str = "eng"  # Tesseract's codes, joined by +
    jobs: int = os.cpu_count() or 1
    mode: Mode = Mode.AUTO
    pages: int | None = None  # read the pictures of only this many pages
    most_pixels: int = MOST_PIXELS
    seconds: float | None = None  # stop after this long, and keep what was read
    typewriter: Path | None = None  # templates from `legalocr teach`

    @property
    def reads_by_glyph(self) -> bool:
        """Naming a taught typewriter chooses the glyph engine, which knows only English."""
        chosen = self.engine == "glyph" or (self.engine == "line" and self.typewriter is not None)
        return chosen and self.language == "eng"
