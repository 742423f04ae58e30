"""What corrections to ten pages teach the reader, and whether wrong corrections get through.

    learning.py TEXT FONT [right|typos|letters|digits]...

The pages are set from TEXT (.txt or .txt.xz) in FONT and scanned. Each is then "corrected" to its true text,
or to a wrong one: with typos at random, with every e and c swapped, or with every 1 and 7.
"""

import os
import sys
import textwrap
import time
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from rapidfuzz.distance import Levenshtein

import legalocr_plugin
from legalocr_plugin.models import COURT_MODELS
from legalocr_plugin.training.commands import TUNING_STEPS
from legalocr_plugin.training.learning import learn
from legalocr_plugin.training.pairs import pairs_of
from legalocr_plugin.training.prose import read_corpus
from measure import table

CORRECTED, UNSEEN, LINES = 10, 10, 30
SLIPS = Random(0)
CLERKS = {
    "right": lambda text: text,
    "typos": lambda text: "".join(
        SLIPS.choice(ascii_lowercase) if each.isalpha() and SLIPS.random() < 0.1 else each for each in text
    ),
    "letters": lambda text: text.translate(str.maketrans("ec", "ce")),
    "digits": lambda text: text.translate(str.maketrans("17", "71")),
}


def scan(words: list[str], font: str, path: Path) -> str:
    """Returns its text."""
    rng = Random(path.name)
    start = rng.randrange(len(words) - 1000)
    lines = textwrap.wrap(" ".join(words[start : start + 1000]), 66, break_on_hyphens=False)[:LINES]
    page, face = Image.new("L", (2550, 3300), 255), ImageFont.truetype(font, 50)
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((260, 300 + 88 * row), line, 0, face)
    page = page.rotate(rng.uniform(-1, 1), Image.BICUBIC, fillcolor=255).filter(ImageFilter.GaussianBlur(1.2))
    noise = np.random.default_rng(start).standard_normal(page.size[::-1], np.float32) * 14
    Image.fromarray(np.asarray(page) + noise > rng.uniform(140, 175)).save(path, dpi=(300, 300))
    return "\n".join(lines)


def errors(pages: dict[Path, str]) -> float:
    texts = [(legalocr_plugin.read(path).text, text) for path, text in pages.items()]
    wrong = sum(Levenshtein.distance(*(" ".join(each.split()) for each in pair)) for pair in texts)
    return 100 * wrong / sum(map(len, pages.values()))


def trial(corrected: dict[Path, str], unseen: dict[Path, str], clerk: str) -> list[object]:
    with TemporaryDirectory() as models, TemporaryDirectory() as scratch:
        os.environ[COURT_MODELS] = models
        before, readings = errors(unseen), {path: legalocr_plugin.read(path).pages for path in corrected}
        started = time.perf_counter()
        pairs = (
            pair
            for path, text in corrected.items()
            for pair in pairs_of(path.name, path, CLERKS[clerk](text), readings[path])
        )
        promoted = learn(pairs, Path(models, "eng"), Path(scratch), TUNING_STEPS, print)
        minutes = (time.perf_counter() - started) / 60
        return [clerk, "yes" if promoted else "no", before, errors(unseen), minutes]


if __name__ == "__main__":
    text, font, *clerks = sys.argv[1:]
    words = [word for word in read_corpus([Path(text)])[0].split() if word.isascii()]
    with TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.png") for number in range(CORRECTED + UNSEEN)]
        pages = [(path, scan(words, font, path)) for path in paths]
        rows = [trial(dict(pages[:CORRECTED]), dict(pages[CORRECTED:]), each) for each in clerks or ["right"]]
    table(["Corrections", "Promoted", "Wrong characters before, %", "After, %", "Minutes"], rows)
