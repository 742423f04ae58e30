"""A script's templates, and the table that says what each main body spells with each set of marks."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.models import model_file
from legalocr_plugin.pixels import Floats, Ink

FILE = "glyphs.npz"


@dataclass(frozen=True)
class GlyphBook:
    # For each template:
    bits: NDArray[np.uint8]  # its shape, packed
    places: Floats  # see Blot.place
    is_mark: NDArray[np.bool_]  # a dot or a sign that belongs to a body
    # For each row of the table:
    bodies: NDArray[np.intp]  # a template
    marks: Floats  # see marks_around
    texts: NDArray[Any]
    rarity: Floats  # the log of how many times rarer it is than the commonest

    @property
    def shapes(self) -> Ink:
        return np.unpackbits(self.bits, axis=2) * np.uint8(255)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / FILE, **vars(self))


@cache
def glyph_book(language: str) -> GlyphBook:
    with np.load(model_file(language, FILE)) as arrays:
        return GlyphBook(**arrays)
