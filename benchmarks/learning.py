"""What corrections to ten pages teach the reader, and whether wrong corrections get through.

    learning.py TEXT FONT [right|typos|letters|digits]...

The pages are set from TEXT (.txt or .txt.xz) in FONT and scanned. Each is then "corrected" to its true text,
or to a wrong one: with typos at random, with every e and c swapped, or with every 1 and 7.
"""

import os
import sys
import time
from pathlib import Path
from random import Random
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from rapidfuzz.distance import Levenshtein

import legalocr_plugin
from legalocr_plugin.models import COURT_MODELS
from legalocr_plugin.training.commands import TUNING_STEPS
from legalocr_plugin.training.learning import learn
from legalocr_plugin.training.pairs import pairs_of
from legalocr_plugin.training.prose import read_corpus
from measure import table
from typeset import scan

CORRECTED, UNSEEN = 10, 10
SLIPS = Random(0)
CLERKS = {
    "right": lambda text: text,
    "typos": lambda text: "".join(
        SLIPS.choice(ascii_lowercase) if each.isalpha() and SLIPS.random() < 0.1 else each for each in text
    ),
    "letters": lambda text: text.translate(str.maketrans("ec", "ce")),
    "digits": lambda text: text.translate(str.maketrans("17", "71")),
}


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
