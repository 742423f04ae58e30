"""A character n-gram model, as one sorted table that is searched for many strings at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Floats

ORDER = 6  # a key holds its characters as bytes, the last one lowest
UNSEEN = -14.0
LOOKALIKES = str.maketrans("‘’“”–—`", "''\"\"--'")
SPELLINGS = bytes(range(256)).lower().translate(bytes.maketrans(b"123456789", b"0" * 9))
SHAPES = bytes(
    65 if chr(code).isupper() else 97 if chr(code).isalpha() else SPELLINGS[code] for code in range(256)
)


def byte_codes(alphabet: str) -> dict[int, str]:
    """A table for `str.translate` that fits another script into a byte a letter."""
    own = [letter for letter in alphabet if "\u0370" <= letter < "\u2010"]
    return {ord(letter): "0" if letter.isdigit() else chr(128 + at) for at, letter in enumerate(own)}


def spelling(text: str) -> bytes:
    """Without case, and with all digits alike: the model has no opinion on which number is likelier."""
    return _bytes(text).translate(SPELLINGS)


def shape(text: str) -> bytes:
    """Capitals, small letters and digits as such: what tells `Elm` from `EIm`."""
    return _bytes(text).translate(SHAPES)


def _bytes(text: str) -> bytes:
    return text.translate(LOOKALIKES).encode("latin-1", "replace")


def gram_keys(text: bytes) -> NDArray[np.uint64]:
    """Row n holds the key of the n + 1 characters that end at each position."""
    codes = np.frombuffer(b" " * ORDER + text, np.uint8).astype(np.uint64)
    shifted = [codes[ORDER - back : len(codes) - back] << np.uint64(8 * back) for back in range(ORDER)]
    return np.cumsum(shifted, axis=0, dtype=np.uint64)


@dataclass(frozen=True)
class NGrams:
    keys: NDArray[np.uint64]
    log_chance: Floats
    log_backoff: Floats

    @classmethod
    def load(cls, path: Path) -> "NGrams":
        with np.load(path) as table:
            return cls(**table)

    def log_chances(self, texts: Sequence[bytes], floor: float = UNSEEN) -> Floats:
        """Of each text, taken to follow a space, with no character's below `floor`."""
        lead = b" " * ORDER
        grams = gram_keys(b"".join(lead + text for text in texts))
        at = np.searchsorted(self.keys, grams).clip(max=len(self.keys) - 1)
        known = self.keys[at] == grams
        backoff = np.roll(np.where(known, self.log_backoff[at], 0), 1, axis=1)
        chance = np.where(known[0], self.log_chance[at[0]], UNSEEN).astype(np.float32)
        for n in range(1, ORDER):
            chance = np.where(known[n], self.log_chance[at[n]], chance + backoff[n - 1])
        lengths = np.array([len(text) for text in texts])
        ends = np.cumsum(lengths + ORDER) - 1
        totals = np.cumsum(np.maximum(chance, floor), dtype=np.float64)
        return np.asarray(totals[ends] - totals[ends - lengths])
