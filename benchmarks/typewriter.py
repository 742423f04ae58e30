"""Teach a typewriter from one page, and read the other pages with each classifier.

    typewriter.py LINES PAGE

LINES holds PAGE_NNN.png with PAGE_NNN.gt.txt. The lines of a page are pasted one under another.
A second table is of a rendered typewriter with four mirrored letters.
"""

import sys
import time
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from legalocr_plugin.document import Page
from legalocr_plugin.recognize.classifier import Classifier, character_network
from legalocr_plugin.recognize.glyph_engine import read_page
from legalocr_plugin.recognize.ngrams import LOOKALIKES
from legalocr_plugin.recognize.teach import learn
from legalocr_plugin.recognize.templates import MATCHES
from legalocr_plugin.recognize.typewriter import Taught
from legalocr_plugin.segment.layout import arrange
from measure import table

ROOT = Path(__file__).parent.parent
sys.path.insert(1, str(ROOT / "tests"))

from odd_type import odd_type  # noqa: E402

Sheet = tuple[np.ndarray, str]


def pasted(files: Sequence[Path]) -> Sheet:
    lines = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]
    width = max(line.shape[1] for line in lines)
    padded = [
        np.pad(line, [(15, 15), (100, 100 + width - line.shape[1])], constant_values=255) for line in lines
    ]
    text = " ".join(file.with_suffix(".gt.txt").read_text("utf-8") for file in files)
    return np.vstack(padded), " ".join(text.translate(LOOKALIKES).split())


def pages_in(folder: Path) -> dict[str, Sheet]:
    by_page = groupby(sorted(folder.glob("*.png")), lambda file: file.stem.rpartition("_")[0])
    return {name: pasted(list(files)) for name, files in by_page}


def rendered_pages() -> list[Sheet]:
    words = (ROOT / "samples/judgment.txt").read_text("utf-8").translate(LOOKALIKES).split()
    texts = [" ".join(words[at : at + 200]) for at in range(0, 600, 200)]
    return [(np.asarray(odd_type(text, seed)), text) for seed, text in enumerate(texts)]


def scored(classifier: Classifier, sheets: Sequence[Sheet]) -> tuple[float, float]:
    """The share of characters right in %, and CPU seconds a page."""
    started, edits = time.process_time(), 0
    for grey, truth in sheets:
        page = Page(1, *grey.shape[::-1], arrange(read_page(grey, classifier).lines, grey.shape[::-1]))
        edits += Levenshtein.distance(truth, " ".join(word.text for word in page.words))
    seconds = time.process_time() - started
    return 100 - 100 * edits / sum(len(truth) for _, truth in sheets), seconds / len(sheets)


def compare(taught: Sheet, *pages: Sheet) -> None:
    started = time.process_time()
    typewriter = learn(*taught)
    print(f"Taught {len(typewriter.alphabet)} characters in {time.process_time() - started:.1f} CPU s.")
    others = "".join(truth for _, truth in pages)
    untaught = sum(letter not in f" {typewriter.alphabet}" for letter in others) / len(others)
    print(f"The other {len(pages)} pages have {len(others)} characters; {untaught:.1%} were not taught.")
    classifiers = {match: learn(*taught, match).templates() for match in MATCHES}
    classifiers |= {
        "CNN, untaught": character_network("glyph"),
        f"{typewriter.match} and CNN": Taught(typewriter.templates()),
    }
    table(
        ["Classifier", "Characters right, %", "CPU s a page"],
        ([name, *scored(classifier, pages)] for name, classifier in classifiers.items()),
    )


if __name__ == "__main__":
    real = pages_in(Path(sys.argv[1]))
    compare(real.pop(sys.argv[2]), *real.values())
    compare(*rendered_pages())
