"""A script is data: its alphabet, faces and text."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from legalocr_plugin.training.faces import FaceGroups
from legalocr_plugin.training.prose import Prose, read_corpus


@dataclass(frozen=True)
class Script:
    alphabet: str
    faces: FaceGroups
    foreign: FaceGroups
    prose: Prose

    @classmethod
    def load(cls, language: str, texts: Sequence[Path], font_folders: Sequence[Path]) -> "Script":
        data = tomllib.loads((files(__package__) / "scripts" / f"{language}.toml").read_text("utf-8"))
        return cls(
            data["alphabet"],
            FaceGroups(data["faces"], font_folders),
            FaceGroups(data["foreign"], font_folders),
            Prose(read_corpus(texts), data["alphabet"], data["patterns"]),
        )
