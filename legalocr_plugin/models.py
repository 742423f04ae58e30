"""Where the models are: those that are shipped, and a court's own."""

import json
import os
from pathlib import Path

import legalocr_models
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.settings import SCRIPTS

SHIPPED = Path(legalocr_models.__file__).parent
COURT_MODELS = "LEGALOCR_MODELS"  # the variable that names the folder of a court's own
HISTORY, FORMAT = "models.json", 1
NEEDED = {
    "eng": "alphabet.txt reader.tflite spelling.npz shape.npz words.txt.z punkt.json",
    "finder": "finder.tflite",
    "glyph": "alphabet.txt glyph.tflite",
    "boxes": "boxes.tflite",
    "hand": "alphabet.txt hand.tflite",
    "summary": "weights.npz",
} | dict.fromkeys(SCRIPTS, "alphabet.txt reader.tflite cut.json spelling.npz common.txt")


def model_file(model: str, name: str) -> Path:
    path = SHIPPED / model / name
    if not path.is_file():
        raise EngineFault(f"the model file {path} is missing. Reinstall LegalOCR.")
    return path


def reader_folder(language: str) -> Path:
    """That of the line CNN in use: the court's last, or else the shipped one."""
    home = os.environ.get(COURT_MODELS)
    if not (home and (own := promoted(Path(home, language)))):
        return SHIPPED / language
    if not (own[-1] / "reader.tflite").is_file():
        raise EngineFault(f"the court's model in {own[-1]} is missing. Roll it back.")
    return own[-1]


def promoted(home: Path) -> list[Path]:
    """A court's models for one language, in the order in which they became its default."""
    try:
        history = json.loads((home / HISTORY).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except (OSError, ValueError) as error:
        raise EngineFault(f"{home / HISTORY} cannot be read ({error}). Restore it, or delete it.") from error
    if history["format"] > FORMAT:
        raise EngineFault(f"the models in {home} are from a newer LegalOCR. Upgrade it.")
    return [home / name for name in history["promoted"]]


def check_installed() -> None:
    for model, names in NEEDED.items():
        for name in names.split():
            model_file(model, name)
    reader_folder("eng")
