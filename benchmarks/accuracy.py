"""Errors and CPU time of LegalOCR and Tesseract on the same pages, and how well confidence is calibrated.

    accuracy.py PAGES SCORER [SET...]

PAGES holds SET/ID.tif (or .png, .jpg) with ID.gt.txt. SCORER is score_ocr.py.
"""

import csv
import runpy
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rapidfuzz.distance import Levenshtein

from measure import LEGALOCR, images, run, table

BANDS = 0, 50, 80, 90, 98, 100.01
DOUBTED_SHARE = 0.03


def compare(pages: Path, results: Path, scorer: dict[str, Any]) -> list[object]:
    files, ours, theirs = images(pages), results / "legalocr", results / "tesseract"
    theirs.mkdir(parents=True)
    our_cpu = run(LEGALOCR, "read", *files, "--jobs=1", "--format=tsv", "--out", ours).cpu
    their_cpu = sum(run("tesseract", file, theirs / file.stem, "tsv").cpu for file in files)
    a, b = (
        scorer["percentages"](sum(scorer["score_set"](pages, out).values(), Counter()))
        for out in (ours, theirs)
    )
    errors = [f"{a[kind]:.2f} / {b[kind]:.2f}" for kind in ("missed", "numbers", "junk", "cer")]
    return [
        pages.name,
        len(files),
        *errors,
        f"{our_cpu / len(files):.3f} / {their_cpu / len(files):.2f}",
        f"{their_cpu / our_cpu:.1f}",
    ]


def judged_words(truth: Path, result: Path, scorer: dict[str, Any]) -> Iterator[tuple[float, bool]]:
    """Each word's confidence, and whether it is wrong: unlike the truth there, and not elsewhere in it."""
    with result.open(encoding="utf-8") as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["level"] == "5"
        ]
    confidences: dict[str, list[float]] = {}
    for row in rows:
        for term in scorer["search_terms"](row["text"]).elements():
            confidences.setdefault(term, []).append(float(row["conf"]))
    found, _ = scorer["text_in_zones"](result, truth.with_name(f"{result.stem}.zones"))
    wanted, got = (scorer["normalise"](text).split() for text in (truth.read_text(encoding="utf-8"), found))
    junk = scorer["search_terms"](" ".join(got)) - scorer["search_terms"](" ".join(wanted))
    for step in Levenshtein.opcodes(wanted, got):
        if "~" not in "".join(wanted[step.src_start : step.src_end]):  # the truth itself is illegible there
            for term in scorer["search_terms"](" ".join(got[step.dest_start : step.dest_end])).elements():
                if confidences.get(term):
                    yield confidences[term].pop(0), step.tag != "equal" and term in junk


def calibration(pages: Path, results: Path, scorer: dict[str, Any]) -> None:
    truths = sorted(pages.glob("*.gt.txt"))
    words = sorted(
        word
        for truth in truths
        for word in judged_words(truth, results / truth.name.replace(".gt.txt", ".tsv"), scorer)
    )
    bands = [
        (f"{low} to {high:.0f}", [word for word in words if low <= word[0] < high])
        for low, high in pairwise(BANDS)
    ]
    table(
        [f"Confidence on {pages.name}, %", "Words", "Mean confidence, %", "Right, %"],
        [
            [
                name,
                len(band),
                sum(c for c, _ in band) / len(band),
                100 * sum(not wrong for _, wrong in band) / len(band),
            ]
            for name, band in bands
            if band
        ],
    )
    caught, errors = (
        sum(wrong for _, wrong in some) for some in (words[: round(DOUBTED_SHARE * len(words))], words)
    )
    print(f"The least confident {DOUBTED_SHARE:.0%} of {len(words)} words hold {caught} of {errors} errors.")


def main() -> None:
    pages, scorer = Path(sys.argv[1]), runpy.run_path(sys.argv[2])
    sets = sys.argv[3:] or sorted(folder.name for folder in pages.iterdir() if folder.is_dir())
    with TemporaryDirectory() as folder:
        header = [
            "Set",
            "Pages",
            "Missed words",
            "Missed numbers",
            "Junk words",
            "Character errors",
            "CPU s a page",
            "Times faster",
        ]
        print("Each pair is LegalOCR / Tesseract; errors are in %.")
        table(header, (compare(pages / name, Path(folder, name), scorer) for name in sets))
        for name in sets:
            calibration(pages / name, Path(folder, name, "legalocr"), scorer)


if __name__ == "__main__":
    main()
