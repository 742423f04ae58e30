"""Where the shipped models are."""

from pathlib import Path

import legalocr_models
from legalocr_plugin.errors import EngineFault


def model_file(model: str, name: str) -> Path:
    path = Path(legalocr_models.__file__).parent / model / name
    if not path.is_file():
        raise EngineFault(f"the model file {path} is missing. Reinstall LegalOCR.")
    return path
