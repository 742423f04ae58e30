"""The glyph engine on Telugu and Urdu, with linear and nonlinear normalisation.

    blots.py LANGUAGE FOLDER...

Each FOLDER holds NAME.png with NAME.gt.txt. A unit is a Telugu letter with its vowel, a subscript or a sign,
or an Urdu ligature. A main body is a ligature without what only dots and marks tell apart.
"""

import re
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from rapidfuzz.distance import Levenshtein

from languages import plain
from legalocr_plugin.recognize.blot_engine import read_page
from legalocr_plugin.segment.layout import arrange
from legalocr_plugin.training.script import script_data
from measure import images, table

DOTLESS = str.maketrans("پتٹثچحخشضظغگآڈذڑزژؤۓںۂ", "ببببجججسصطعکاددررروےنہ")
JOINED = str.maketrans("نیئق", "بببف")  # these share a body only before another letter


def body(ligature: str) -> str:
    return (ligature[:-1].translate(JOINED) + ligature[-1]).translate(DOTLESS)


def right(language: str, folder: Path, match: str) -> list[float]:
    """One less the edits for each of the truth's: characters, units and main bodies, in %."""
    unit, edits, lengths = re.compile(script_data(language)["glyphs"]["unit"]), np.zeros(3), np.zeros(3)
    for file in images(folder):
        grey = np.asarray(Image.open(file).convert("L"))
        blocks = arrange(read_page(grey, language, match).lines, grey.shape[::-1])
        texts = plain(file.with_suffix(".gt.txt")), " ".join(" ".join(each.text for each in blocks).split())
        truth, read = ([text, unit.findall(text), [*map(body, unit.findall(text))]] for text in texts)
        edits += [*map(Levenshtein.distance, truth, read)]
        lengths += [*map(len, truth)]
    return (100 - 100 * edits / lengths).tolist()[: 3 if language == "urd" else 2]


if __name__ == "__main__":
    language, *folders = sys.argv[1:]
    table(
        ["Set", "Match", "Characters right, %", "Units", "Main bodies"][: 5 if language == "urd" else 4],
        (
            [Path(folder).name, match, *right(language, Path(folder), match)]
            for folder in folders
            for match in ("fringe-nonlinear", "fringe-linear")
        ),
    )
