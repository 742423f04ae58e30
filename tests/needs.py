"""Tests use the real programs. Without one they skip, or fail if LEGALOCR_NO_SKIPS is set."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "samples/judgment.pdf"


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("LEGALOCR_NO_SKIPS") else pytest.skip)(f"needs {what}")
    return present


def program(*names):
    return need(next(filter(None, map(shutil.which, names)), None), f"{names[0]} on the PATH")


def tesseract_pack(language):
    listing = subprocess.run([program("tesseract"), "--list-langs"], capture_output=True, text=True)
    need(language in listing.stdout.split(), f"Tesseract's pack for {language}")
