"""A script is data: its alphabet, faces, text, direction and line height."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

from legalocr_plugin.recognize.cut import Cut
from legalocr_plugin.training.faces import FaceGroups
from legalocr_plugin.training.prose import Prose, read_corpus
from legalocr_plugin.training.typeset import Typography


@dataclass(frozen=True)
class Script:
    alphabet: str
    faces: FaceGroups
    foreign: FaceGroups
    prose: Prose
    typography: Typography = field(default_factory=Typography)

    @classmethod
    def load(cls, language: str, texts: Sequence[Path], font_folders: Sequence[Path]) -> "Script":
        data, english = script_data(language), script_data("eng")
        own = {letter for letter in data["alphabet"] if not letter.isascii()}
        cut, faces = Cut(**data.get("cut", {})), FaceGroups(data["faces"], font_folders)
        for face in faces.in_use if "specimen" in data else ():
            face.measure(data["specimen"], cut)
        return cls(
            data["alphabet"],
            faces,
            FaceGroups(
                [each for each in english["foreign"] if own.isdisjoint(each["letters"])], font_folders
            ),
            Prose(read_corpus(texts), data["alphabet"], data["patterns"], data.get("draws", {})),
            Typography(cut, **data.get("typography", {})),
        )


def script_data(language: str) -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "scripts" / f"{language}.toml").read_text("utf-8"))
