"""Tesseract, for the languages that have no model here."""

import csv
import os
import re
import subprocess
from functools import cache
from itertools import groupby
from statistics import median

import cv2
import numpy as np

from legalocr_plugin.document import Line, Reading, Word
from legalocr_plugin.errors import EngineFault
from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Grey
from legalocr_plugin.segment.view import View

SURE_ORIENTATION = 3.0  # on Tesseract's own scale


def read_page(image: Grey, language: str) -> Reading:
    if missing := set(language.split("+")) - _languages():
        raise EngineFault(
            f"there is no model for {'+'.join(sorted(missing))}. Install Tesseract's pack for it."
        )
    view = View(image)
    if turn := _turn(image):
        view = view.levelled(turn)
    table = _run(view.ink, "-l", language, "-c", "tessedit_create_tsv=1")
    table.check_returncode()
    rows = csv.DictReader(table.stdout.decode().split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE)
    words = (row for row in rows if row["level"] == "5" and row["text"].strip())
    lines = groupby(words, lambda row: (row["block_num"], row["par_num"], row["line_num"]))
    return Reading(tuple(_line(list(rows), view) for _, rows in lines))


def _line(rows: list[dict[str, str]], view: View) -> Line:
    lefts, tops, widths, heights = np.array(
        [[row[key] for key in ("left", "top", "width", "height")] for row in rows], float
    ).T
    height, middle = 1.3 * max(1, np.percentile(heights, 75)), median(tops + heights / 2)
    boxes = (
        Box(left, middle - height / 2, left + width, middle + height / 2)
        for left, width in zip(lefts, widths, strict=True)
    )
    words = (
        Word(row["text"].strip(), box.moved(view.to_page), float(row["conf"]) / 100)
        for row, box in zip(rows, boxes, strict=True)
    )
    return Line(tuple(words), float(height), view.angle)


def _turn(image: Grey) -> int:
    """The direction in which the text runs. Tesseract declines to say when there is little of it."""
    found = re.search(rb"Rotate: (\d+)\s+Orientation confidence: ([\d.]+)", _run(image, "--psm", "0").stdout)
    return -int(found[1]) % 360 if found and float(found[2]) > SURE_ORIENTATION else 0


def _run(image: Grey, *options: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        ["tesseract", "stdin", "stdout", "--dpi", "300", *options],
        input=cv2.imencode(".pgm", image)[1].tobytes(),
        capture_output=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        check=False,
    )


@cache
def _languages() -> set[str]:
    try:
        listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True, check=False)
    except FileNotFoundError as error:
        raise EngineFault(
            "this language or engine needs Tesseract. Install it, and its language pack."
        ) from error
    return set(listing.stdout.splitlines()[1:])
