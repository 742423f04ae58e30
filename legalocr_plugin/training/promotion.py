"""Make a court's model the default, and take that back. One file says which it is, and is replaced whole."""

import json
import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.files import written_whole
from legalocr_plugin.models import FORMAT, HISTORY, promoted

FILES = "reader.tflite", "alphabet.txt", "report.txt"


def promote(trained: Path, home: Path) -> Path:
    """`home` holds the court's models for one language."""
    folder = home / datetime.now(UTC).strftime("%Y-%m-%d-%H%M%S")
    folder.mkdir(parents=True)
    for name in FILES:
        shutil.copyfile(trained / name, folder / name)
    _record(home, [*promoted(home), folder])
    return folder


def roll_back(home: Path) -> str:
    """Says which model reads now. The other's files stay, since a worker may be loading them."""
    if not (models := promoted(home)):
        raise LegalOcrError(f"there is nothing to roll back: {home} has no model in use.")
    _record(home, models[:-1])
    return f"{f'The model of {models[-2].name}' if models[1:] else 'The shipped model'} reads from now on."


def _record(home: Path, models: Sequence[Path]) -> None:
    with written_whole(home / HISTORY) as file:
        file.write(json.dumps({"format": FORMAT, "promoted": [model.name for model in models]}).encode())
