"""Does the language model rewrite unusual names and numbers? Rendered, worn lines, with it on and off.

names.py FONT_FOLDER...
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from legalocr_plugin.recognize.choose import Weights
from legalocr_plugin.recognize.crop import BASELINE, CAP_HEIGHT
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.reader import first_look, settle_doubts
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.training.line_samples import Sample, render_sample
from legalocr_plugin.training.prose import Prose
from legalocr_plugin.training.script import Script
from measure import table

LINES = 1000
OFF = Weights(spelling=0, shape=0, per_letter=0, in_lexicon=0, on_page=0)
COMMON_NAMES = """
    Johnson Williams Anderson Thompson Robinson Richard Michael Sharma Kumar Singh Court State
""".split()
NUMBERS = "#,##,###.## $#,###.## ##.##.#### #/##/## ###/#### #:##-cv-##### ##### No.###-B"


def invented_name(rng: Random) -> str:
    syllables = (
        rng.choice("bcdfghjklmnpqrstvwxyz") + rng.choice("aeiou") + rng.choice(["", "", *"hlnrsz"])
        for _ in range(rng.randint(2, 3))
    )
    return "".join(syllables).capitalize()


def near_miss(rng: Random) -> str:
    """One letter away from a word that the language model knows well."""
    name = rng.choice(COMMON_NAMES)
    at = rng.randrange(1, len(name))
    return name[:at] + rng.choice([letter for letter in "aceilnorstu" if letter != name[at]]) + name[at + 1 :]


def number(rng: Random) -> str:
    return "".join(str(rng.randrange(10)) if mark == "#" else mark for mark in rng.choice(NUMBERS.split()))


class Invented(Prose):
    def __init__(self, word):
        self.word = word

    def line(self, rng: Random, length: int, nonsense: bool = True) -> list[str]:
        return [self.word(rng) for _ in range(4)]


def right_words(sample: Sample, weights: Weights) -> Counter[str]:
    model = line_model("eng")
    trace = Trace(np.array([[0, BASELINE], [sample.crop.shape[1], BASELINE]], float), CAP_HEIGHT)
    (line,) = first_look(sample.crop, [trace], model)
    settle_doubts(sample.crop, [line], model, weights)
    return Counter(" ".join(stretch.text for stretch in line.stretches).split()) & Counter(
        sample.text.split()
    )


def row(script: Script, word) -> list[object]:
    rng, counts = Random("names"), Counter()
    for _ in range(LINES):
        sample = render_sample(replace(script, prose=Invented(word)), 900, Writing.LEGIBLE, rng)
        on, off = right_words(sample, Weights()), right_words(sample, OFF)
        counts.update(
            words=len(sample.text.split()),
            off=off.total(),
            on=on.total(),
            spoilt=(off - on).total(),
            mended=(on - off).total(),
        )
    return [
        word.__name__.replace("_", " "),
        counts["words"],
        *(100 * counts[key] / counts["words"] for key in ("off", "on", "spoilt", "mended")),
    ]


if __name__ == "__main__":
    english = Script.load("eng", [], [Path(folder) for folder in sys.argv[1:]])
    header = [
        "Kind",
        "Words",
        "Right with it off, %",
        "Right with it on, %",
        "Spoilt by it, %",
        "Mended by it, %",
    ]
    table(header, (row(english, word) for word in (number, invented_name, near_miss)))
