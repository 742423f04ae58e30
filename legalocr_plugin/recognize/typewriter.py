"""A taught typewriter: the file of its templates, and the classifier that reads with them."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile
from zlib import error as ZlibError

import numpy as np

from legalocr_plugin.errors import EngineFault
from legalocr_plugin.files import written_whole
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.classifier import Classifier, character_network, log_softmax
from legalocr_plugin.recognize.templates import MATCHES, Templates
from legalocr_plugin.segment.characters import HEIGHT

MOST_DOUBT = -6.0  # the CNN has never seen this typewriter, so it may not rule any letter out


@dataclass(frozen=True)
class Typewriter:
    tiles: Ink
    letters: str  # one for each tile, in alphabetical order
    match: str  # one of MATCHES

    @property
    def alphabet(self) -> str:
        return "".join(dict.fromkeys(self.letters))

    def templates(self) -> Templates:
        return Templates(self.tiles, self.letters, MATCHES[self.match])

    def save(self, path: Path) -> None:
        with written_whole(path) as file:
            np.savez_compressed(file, tiles=self.tiles, letters=self.letters, match=self.match)

    @classmethod
    def load(cls, path: Path) -> "Typewriter":
        try:
            with np.load(path) as arrays:
                tiles, letters, match = arrays["tiles"], str(arrays["letters"]), str(arrays["match"])
            return cls(tiles.reshape(len(letters), HEIGHT, HEIGHT), letters, match)
        except OSError as error:
            raise EngineFault(f"the typewriter {path} cannot be opened ({error.strerror}).") from error
        except (ValueError, KeyError, TypeError, EOFError, BadZipFile, ZlibError) as error:
            raise EngineFault(
                f"{path} is not a taught typewriter. Make one with `legalocr teach`."
            ) from error


class Taught:
    """Templates for the letters that the page had, and the CNN for a second opinion and for all others."""

    def __init__(self, templates: Templates) -> None:
        self._templates, self._network = templates, character_network("glyph")
        self.alphabet = "".join(dict.fromkeys(self._network.alphabet + templates.alphabet))
        self._taught = [self.alphabet.index(letter) for letter in templates.alphabet]

    def log_chances(self, tiles: Ink) -> Floats:
        scores = np.full((len(tiles), len(self.alphabet) + 1), MOST_DOUBT, np.float32)
        seen = np.maximum(self._network.log_chances(tiles), MOST_DOUBT)
        scores[:, : seen.shape[1] - 1], scores[:, -1] = seen[:, :-1], seen[:, -1]
        # One page seldom has every shape that a worn letter takes.
        scores[:, self._taught] += np.maximum(self._templates.evidence(tiles), -2)
        return log_softmax(scores)


def classifier_for(typewriter: Path | None) -> Classifier:
    if typewriter is None:
        return character_network("glyph")
    return _taught(typewriter, typewriter.stat().st_mtime_ns if typewriter.exists() else 0)


@lru_cache(maxsize=4)
def _taught(path: Path, _version: int) -> Taught:
    return Taught(Typewriter.load(path).templates())
