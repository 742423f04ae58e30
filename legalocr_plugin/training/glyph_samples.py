"""Tiles for the glyph CNN: whatever the segmenter offers on a worn line, each with what it truly is."""

import string
from random import Random

import numpy as np

from legalocr_plugin.geometry import Indices
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.classifier import shrunk
from legalocr_plugin.recognize.crop import straighten
from legalocr_plugin.recognize.ngrams import LOOKALIKES
from legalocr_plugin.segment.characters import CAP, ZOOM, Pieces, pieces_of
from legalocr_plugin.training.character_sets import PUNCTUATION
from legalocr_plugin.training.line_samples import scanned_line, worn
from legalocr_plugin.training.script import Script
from legalocr_plugin.training.typeset import BASELINE, set_line

PAPERS_CLASSES = string.digits + string.ascii_uppercase + string.ascii_lowercase + PUNCTUATION
ALPHABET = PAPERS_CLASSES + "'\":;/$%&?!*#@[]§¶=+ﬁﬂ"  # no court page can be read without these
NO_CHARACTER, UNCLEAR = len(ALPHABET), -1
LINE_WIDTH = 420  # short, so that a batch has many faces
SAME, OTHER = 0.93, 0.8  # the share of ink that a run has in common with a character


def glyph_samples(script: Script, rng: Random) -> tuple[Ink, Indices]:
    """The tiles and classes of one line: its characters, and about as many runs that are none."""
    line = set_line(script.prose.line(rng, LINE_WIDTH // 14), script.faces, LINE_WIDTH, rng)
    scale = rng.uniform(0.35, 0.56) if rng.random() < 0.1 else rng.uniform(0.56, 1.1)
    scanned, trace = scanned_line(worn(line, rng), BASELINE, scale, rng)
    stretch = rng.lognormvariate(-0.02, 0.09)
    pieces = pieces_of(straighten(scanned, trace.baseline, trace.cap_height, stretch, ZOOM))
    if not len(pieces):
        return glyph_samples(script, rng)
    columns = np.array([ends for _, *ends in line.letters]) * scanned.shape[1] / line.ink.shape[1]
    ends = (columns - trace.baseline[0, 0]) * stretch * CAP / trace.cap_height
    codes = np.array([ALPHABET.find(letter.translate(LOOKALIKES)) for letter, *_ in line.letters])
    classes = _classes(pieces, ends, codes)

    # Most runs are slivers that the reader never asks about; it does ask about whole contours.
    wrong = (classes == NO_CHARACTER) * (1.0 + 3 * pieces.whole[pieces.runs[:, :2]].all(axis=1))
    chances = np.where(wrong, wrong * 0.8 * len(codes) / max(1, wrong.sum()), classes != UNCLEAR)
    kept = np.random.default_rng(rng.getrandbits(32)).random(len(classes)) < chances
    return (
        (shrunk(pieces.tiles(pieces.runs[kept])), classes[kept]) if kept.any() else glyph_samples(script, rng)
    )


def _classes(pieces: Pieces, ends: Floats, codes: Indices) -> Indices:
    """Of each run, given the left and right end of each printed character."""
    lefts, rights = pieces.lefts[:, None], pieces.rights[:, None]
    inside = (np.minimum(rights, ends[:, 1] + 2) - np.maximum(lefts, ends[:, 0] - 2)) / (rights - lefts)
    off_centre = abs(lefts + rights - ends.sum(axis=1)) / (np.diff(ends)[:, 0] + 4)
    owners = np.where(inside.max(axis=1) > 0.6, (inside - 0.2 * off_centre).argmax(axis=1), -1)
    owned = owners[:, None] == np.arange(len(ends))
    true_lefts, true_rights = np.where(owned, lefts, 1e6).min(axis=0), np.where(owned, rights, 0).max(axis=0)
    # A letter that no cut parts from its neighbour has no run of its own.
    parted = (true_lefts > ends[:, 0] - 6) & (true_rights < ends[:, 1] + 6)
    parted &= true_rights - true_lefts > 0.6 * np.diff(ends)[:, 0] - 2

    totals = np.vstack([np.zeros(len(ends)), np.cumsum(owned * pieces.areas[:, None], axis=0)])
    areas = np.append(0, np.cumsum(pieces.areas))
    firsts, stops = pieces.runs[:, :2].T
    shared = totals[stops] - totals[firsts]
    alike = parted * shared / (totals[-1] + (areas[stops] - areas[firsts])[:, None] - shared)
    # A full stop is little ink beside a letter, but the two together are no character.
    best = alike.max(axis=1) * ((shared > 0.6 * totals[-1]).sum(axis=1) == 1)
    return np.where(best > SAME, codes[alike.argmax(axis=1)], np.where(best < OTHER, NO_CHARACTER, UNCLEAR))
