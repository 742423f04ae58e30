"""Rendered lines that ship with a model, since a court's machine has neither the fonts nor the text."""

from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from legalocr_plugin.models import model_file
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.training.line_samples import ROW_WIDTH, Sample, line_batch, rendered_row
from legalocr_plugin.training.script import Script

FILE = "rehearsal.npz"
PRACTICE_ROWS, CHECK_ROWS = 1200, 700
GREY_STEP = 17  # sixteen levels, which halves the file


class Rehearsal(NamedTuple):
    practice: Ink  # rows that keep a tuned model from forgetting
    check: list[Sample]  # the standard check, which no training sees

    @classmethod
    def of(cls, language: str) -> "Rehearsal":
        with np.load(model_file(language, FILE)) as file:
            rows, texts = file["rows"] * np.uint8(GREY_STEP), file["texts"].tolist()
        return cls(rows[len(texts) :], list(map(Sample, rows, texts)))


def render_rehearsal(script: Script, out: Path, seed: int) -> None:
    """The words are shuffled, so that no passage of the texts is shipped."""
    rng = Random(f"rehearsal {seed}")
    script = replace(script, prose=script.prose.shuffled(rng))
    check: list[list[Sample]] = []
    while len(check) < CHECK_ROWS:
        if (row := rendered_row(script, rng)) and all(each.writing is Writing.LEGIBLE for each in row):
            check.append(row)
    practice = [rendered_row(script, rng) for _ in range(PRACTICE_ROWS)]
    images = line_batch(check + practice, ROW_WIDTH, script.alphabet).images[..., 0]
    np.savez_compressed(
        out / FILE,
        rows=np.round(images / GREY_STEP).astype(np.uint8),
        texts=[" ".join(" ".join(each.text for each in row).split()) for row in check],
    )
