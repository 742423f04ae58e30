"""Batches for the line CNN: rows of crops laid end to end, as the reader lays them."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CAP_HEIGHT, FRAME_WIDTH, GAP, straighten
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.lines import Trace
from legalocr_plugin.training import wear
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT
from legalocr_plugin.training.script import Script
from legalocr_plugin.training.typeset import MARGIN, SetLine, baseline_of, set_foreign, set_line

ROW_WIDTH = 512
NO_LABEL = -1


class Sample(NamedTuple):
    crop: Ink
    text: str
    writing: Writing = Writing.LEGIBLE


class LineBatch(NamedTuple):
    images: NDArray[np.uint8]  # rows x height x width x 1
    labels: NDArray[np.int32]  # rows x frames; indices into the alphabet, then NO_LABEL
    writing: NDArray[np.int32]  # rows x frames; a Writing, or NO_LABEL between crops


def worn(line: SetLine, rng: Random, bend: float = 1) -> Ink:
    """In another face than it was set in, among neighbours, rules and pen strokes."""
    ink = wear.reshape_letters(line.ink, rng, bend) if rng.random() < 0.6 * bend**0.4 else line.ink.copy()
    if rng.random() < 0.4:
        wear.add_neighbours(ink, rng)
    wear.add_rules(ink, line, rng)
    if rng.random() < 0.06:
        centre = rng.uniform(0, ink.shape[1]), rng.uniform(-10, 50)
        wear.add_pen_stroke(ink, centre, rng.uniform(15, 60), rng.randint(1, 3), rng)
    return ink


def scanned_line(ink: Ink, baseline: int, scale: float, rng: Random, loose: float = 1) -> tuple[Ink, Trace]:
    """The scan of a master, and its line, traced as imperfectly as the line finder might."""
    scanned = wear.scan(ink, scale, rng)
    scale_y, scale_x = np.divide(scanned.shape, ink.shape)
    ends = MARGIN * scale_x, (ink.shape[1] - MARGIN) * scale_x
    y, cap = baseline * scale_y, MASTER_CAP_HEIGHT * scale_y
    xs = np.linspace(ends[0] - cap * rng.uniform(0.2, 0.9), ends[1] + cap * rng.uniform(0.2, 0.9), 3)
    shift = rng.gauss(0, 0.04 * loose)
    ys = [y + cap * (shift + rng.gauss(0, 0.03 * loose)) for _ in xs]
    return scanned, Trace(np.stack([xs, ys], axis=1), cap * rng.lognormvariate(0, 0.07 * loose**0.7))


def render_sample(script: Script, width: int, writing: Writing, rng: Random) -> Sample:
    """One worn line whose crop is about `width` pixels wide."""
    stretch, typography = rng.lognormvariate(-0.02, 0.11), script.typography
    if recut := typography.recut and rng.random() < typography.recut:
        stretch *= rng.lognormvariate(0.06, 0.12)
    master_width = min(1700, round(width / stretch * MASTER_CAP_HEIGHT / CAP_HEIGHT))
    mirrored = writing is Writing.FOREIGN and rng.random() < 0.25  # print that shows through the leaf
    if writing is Writing.FOREIGN and not mirrored:
        line = set_foreign(script.foreign, master_width, rng, typography)
    else:
        words = script.prose.line(rng, master_width // 12 + 1)
        line = set_line(words, script.faces, master_width, rng, typography)
        if len(line.spans) > 1 and rng.random() < 0.05:
            line = wear.blot_a_word(line, rng)
    if recut:
        line = replace(line, ink=wear.recut(line.ink, rng))
    ink, baseline = worn(line, rng, typography.bend), baseline_of(line.ink)
    if mirrored:
        ink = ink[:, ::-1].copy()
    if writing is Writing.UPSIDE_DOWN:
        ink, baseline = ink[::-1, ::-1].copy(), len(ink) - baseline + MASTER_CAP_HEIGHT
    scale = rng.uniform(0.2, 0.5) if rng.random() < 0.22 else rng.uniform(0.56, 1.1)
    scanned, trace = scanned_line(ink, baseline, scale, rng, typography.looseness)
    crop = straighten(scanned, trace.baseline, trace.cap_height, stretch, rows=typography.cut.rows)
    return Sample(crop, line.text, writing)


def rendered_row(script: Script, rng: Random) -> list[Sample]:
    """Samples that fill a row; short ones teach page numbers and table cells."""
    kinds = rng.choices(([Writing.LEGIBLE], [Writing.UPSIDE_DOWN, Writing.FOREIGN]), (15, 1))[0]
    samples: list[Sample] = []
    room, misfits = ROW_WIDTH, 0
    while room > 60 and misfits < 2:
        width = room - 40 if rng.random() < 0.75 else rng.randint(12, min(room - 40, 160))
        sample = render_sample(script, round(width * 0.93 ** (misfits + 1)), rng.choice(kinds), rng)
        if sample.crop.shape[1] <= room:
            samples.append(sample)
            room -= sample.crop.shape[1] + GAP
        else:
            misfits += 1
    return samples


def line_batch(rows: list[list[Sample]], width: int, alphabet: str) -> LineBatch:
    height = next(len(sample.crop) for samples in rows for sample in samples)
    images = np.zeros((len(rows), height, width, 1), np.uint8)
    labels = np.full((len(rows), width // FRAME_WIDTH), NO_LABEL, np.int32)
    writing = labels.copy()
    for row, samples in enumerate(rows):
        left = 0
        for sample in samples:
            right = left + sample.crop.shape[1]
            images[row, :, left:right, 0] = sample.crop
            writing[row, left // FRAME_WIDTH : right // FRAME_WIDTH] = sample.writing
            left = right + GAP
        text = " ".join(sample.text for sample in samples if sample.writing is Writing.LEGIBLE)
        labels[row, : len(text)] = [alphabet.index(character) for character in text[: labels.shape[1]]]
    return LineBatch(images, labels, writing)
