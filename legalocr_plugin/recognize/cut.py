"""How a script's lines are cut for its model. It is stored with the weights."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CROP_HEIGHT
from legalocr_plugin.segment.band import centred_on_ink
from legalocr_plugin.segment.lines import Trace

FILE = "cut.json"


@dataclass(frozen=True)
class Cut:
    rows: int = CROP_HEIGHT
    by_ink: bool = False

    @classmethod
    def of(cls, folder: Path) -> "Cut":
        return cls(**json.loads(path.read_bytes())) if (path := folder / FILE).exists() else cls()

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(asdict(self)) + "\n")

    def placed(self, ink: Ink, trace: Trace) -> Trace:
        return centred_on_ink(ink, trace) if self.by_ink else trace
