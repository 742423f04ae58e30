"""Character errors and CPU time of LegalOCR and Tesseract in other scripts.

    languages.py LANGUAGE FOLDER [EVERY]

FOLDER holds NAME.png with NAME.gt.txt: whole pages, or lines. EVERY takes only every so many.
"""

import sys
import unicodedata
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from rapidfuzz.distance import Levenshtein

from legalocr_plugin.recognize.ngrams import LOOKALIKES
from measure import LEGALOCR, images, run, table

TALLEST_LINE = 200


def plain(path: Path) -> str:
    """Without the invisible marks of joining and direction, which the transcriptions lack."""
    text = unicodedata.normalize("NFKC", path.read_text("utf-8") if path.exists() else "")
    return " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").translate(LOOKALIKES).split())


def errors(files: list[Path], results: Path) -> float:
    pairs = [(plain(file.with_suffix(".gt.txt")), plain(results / f"{file.stem}.txt")) for file in files]
    return 100 * sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(truth) for truth, _ in pairs)


def tesseract(files: list[Path], language: str, out: Path) -> float:
    """In one process, as ours is. It is told when the images are single lines; we are not."""
    (out / "list").write_text("\n".join(map(str, files)))
    mode = "7" if Image.open(files[0]).height < TALLEST_LINE else "3"
    cpu = run("tesseract", out / "list", out / "all", "-l", language, "--psm", mode).cpu
    for file, text in zip(files, (out / "all.txt").read_text("utf-8").split("\f"), strict=True):
        (out / f"{file.stem}.txt").write_text(text, "utf-8")
    return cpu


if __name__ == "__main__":
    language, folder, *every = sys.argv[1:]
    files = images(Path(folder))[:: int(*every) or 1]
    with TemporaryDirectory() as ours, TemporaryDirectory() as theirs:
        own = language.replace("san", "hin")  # one script, for which Tesseract has two packs
        cpu = run(LEGALOCR, "read", *files, "--lang", own, "--jobs=1", "--format=txt", "--out", ours).cpu
        their_cpu = tesseract(files, language, Path(theirs))
        row = [Path(folder).name, len(files), errors(files, Path(ours)), errors(files, Path(theirs))]
    header = ["Set", "Images", "Wrong characters, %", "Tesseract's", "CPU s", "Tesseract's", "Times faster"]
    table(header, [[*row, cpu, their_cpu, their_cpu / cpu]])
