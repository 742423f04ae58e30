"""Hand print in boxes: a real form, rendered forms, cut-out characters, and the cost to other pages.

    forms.py DATA [PART...]

DATA holds forms/NAME.jpg with NAME.fields.tsv (x0, y0, x1, y1, text), characters/emnist.npz,
characters/pen-on-paper.npz and pages/SET. PART is real, rendered, characters or cost.
"""

import csv
import string
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from legalocr_plugin.document import Page, Reading
from legalocr_plugin.form_fields import TICKED, UNTICKED, form_fields
from legalocr_plugin.geometry import Box, shift
from legalocr_plugin.pipeline import page_image
from legalocr_plugin.recognize import engine
from legalocr_plugin.recognize.classifier import character_network
from legalocr_plugin.recognize.hand import see
from legalocr_plugin.segment.cells import BoxRow
from legalocr_plugin.segment.clean import rescaled
from legalocr_plugin.segment.layout import arrange
from legalocr_plugin.segment.view import View
from measure import images, table

sys.path.insert(1, str(Path(__file__).parent.parent / "tests"))

from boxed import DESIGNS, ENTRIES, TICKS, boxed_form, rescanned, ruled_table
from paper import scanned

TURNS_AND_SCALES = (0, 1), (1, 1), (-3, 1), (7, 1), (90, 1), (180, 1), (0, 0.75), (0, 1.5), (-2, 2)
SCANS = (300, 0.2), (200, -1.1), (150, 3)  # dpi and degrees
TABLES = (  # the widths of their cells in points, and the digits in each
    ("tables, wide cells", range(45, 125, 10), 4),
    ("tables, square cells", range(18, 26), 2),
    ("tables, one digit to a square cell", range(18, 26), 1),
)


def read(grey: np.ndarray) -> Reading:
    return engine.read_page(grey)


def edits(truth: str, found: str) -> np.ndarray:
    """Wrong and all characters, without case or spaces."""
    truth, found = ("".join(text.upper().split()) for text in (truth, found))
    return np.array([Levenshtein.distance(truth, found), len(truth)])


def right(counts: np.ndarray) -> float:
    return float(100 - 100 * counts[0] / counts[1])


def real(data: Path) -> None:
    def measured(file: Path, angle: float, scale: float) -> list[object]:
        with file.with_suffix(".fields.tsv").open(encoding="utf-8") as truth:
            fields = [
                (Box(*map(float, row[:4])), row[4]) for row in list(csv.reader(truth, delimiter="\t"))[1:]
            ]
        turned = View(255 - page_image(file, 1)).levelled(angle)
        grey, started = 255 - rescaled(turned.ink, scale), time.process_time()
        words = [
            w for line in read(grey).lines for w in line.words if w.boxed and w.text not in TICKED + UNTICKED
        ]
        seconds = time.process_time() - started
        placed = sorted(
            (word.box.scaled(1 / scale).moved(turned.to_page).centre, word.text) for word in words
        )
        counts = [
            edits(text, "".join(word for at, word in placed if box.contains(at))) for box, text in fields
        ]
        stray = sum(len(word) for at, word in placed if not any(box.contains(at) for box, _ in fields))
        exact = f"{sum(not wrong for wrong, _ in counts)} of {len(counts)}"
        return [file.stem, angle, scale, sum(counts)[1], right(sum(counts)), exact, stray, seconds]

    table(
        ["Form", "Turn", "Scale", "Characters", "Right, %", "Fields right", "Characters elsewhere", "CPU s"],
        (measured(file, *way) for file in images(data / "forms") for way in TURNS_AND_SCALES),
    )


def rendered(data: Path) -> None:
    with np.load(data / "characters/emnist.npz") as emnist:
        inks, labels = 255 - emnist["images"][emnist["is_test"]], emnist["labels"][emnist["is_test"]]

    def write(letter: str, height: float, rng: Random) -> np.ndarray:
        ink = cv2.resize(inks[rng.choice(np.flatnonzero(labels == letter))], (round(1.15 * height),) * 2)
        return cv2.convertScaleAbs(cv2.subtract(ink, 130), alpha=2.2)  # a finer pen

    def measured(name: str) -> list[object]:
        counts, ticks = np.zeros(2, int), 0
        for seed, scan in enumerate(SCANS):
            grey = np.asarray(rescanned(boxed_form(DESIGNS[name], write=write, seed=seed), *scan))
            text = Page(1, 0, 0, arrange(read(grey).lines, grey.shape[::-1])).text
            found = {field.label: field.value for field in form_fields(text)}
            counts += sum(edits(value, str(found.get(label, ""))) for label, value in ENTRIES.items())
            ticks += sum(found.get(label) is ticked for label, ticked in TICKS.items())
        return [name, right(counts), f"{ticks} of {len(SCANS) * len(TICKS)}"]

    table(["Boxes", "Characters right under their label, %", "Tick boxes right"], map(measured, DESIGNS))


def characters(data: Path) -> None:
    alphabet = np.array(list(character_network("hand").alphabet))

    def measured(name: str) -> list[object]:
        with np.load(data / "characters" / name) as arrays:
            kept = arrays["is_test"] if "is_test" in arrays else slice(None)
            greys, labels = arrays["images"][kept], arrays["labels"][kept]
        chances = np.array([_in_a_box(grey) for grey in greys])

        def among(letters: str, fold: bool = False) -> float:
            own, allowed = np.isin(labels, list(letters)), np.isin(alphabet, list(letters))
            found, true = alphabet[allowed][chances[own][:, allowed].argmax(axis=1)], labels[own]
            return float(
                100 * np.mean(np.char.upper(found) == np.char.upper(true) if fold else found == true)
            )

        both = string.digits + string.ascii_letters
        return [
            name,
            len(labels),
            among(string.digits),
            among(string.ascii_uppercase),
            among(string.ascii_letters, True),
            among(both),
        ]

    header = ["Set", "Images", "Digits, %", "Capitals, %", "Letters without case, %", "All 62 classes, %"]
    table(header, map(measured, ("emnist.npz", "pen-on-paper.npz")))


def _in_a_box(grey: np.ndarray) -> np.ndarray:
    ink = cv2.normalize(
        cv2.subtract(np.full_like(grey, np.median(grey)), grey), None, 0, 255, cv2.NORM_MINMAX
    )
    box = Box(0, 0, *ink.shape[::-1]).moved(shift(20, 20)).grown(4)
    return see(np.pad(ink, 20), BoxRow((box,))).log_chances[0, :-1]


def cost(data: Path) -> None:
    """The time in the search for boxes is taken within each reading, so the machine's drift cancels out."""
    find_form, spent, forms = engine.find_form, [], []

    def timed(body):
        started = time.process_time()
        forms.append(find_form(body))
        spent.append(time.process_time() - started)
        return forms[-1]

    def measured(name: str, pages: Iterator[np.ndarray]) -> list[object]:
        spent.clear(), forms.clear()
        total = 0.0
        for grey in pages:
            started = time.process_time()
            read(grey)
            total += time.process_time() - started
        return [name, len(forms), sum(map(bool, forms)), 100 * sum(spent) / (total - sum(spent))]

    read(np.asarray(boxed_form(DESIGNS["joined, black"])))  # loads the models
    engine.find_form = timed
    sets = {
        folder.name: (page_image(file, 1) for file in images(folder))
        for folder in sorted((data / "pages").iterdir())
    }
    for name, widths, digits in TABLES:
        drawn = [partial(ruled_table, width=width, digits=digits) for width in widths]
        sets[name] = (np.asarray(scanned(page, 300).convert("L")) for page in drawn)
    table(
        ["Set", "Pages", "Taken for boxed forms", "Time added, %"], (measured(*each) for each in sets.items())
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (real, rendered, characters, cost)}
    for name in sys.argv[2:] or parts:
        parts[name](Path(sys.argv[1]))
