"""From the network's frames to text: the best path, and its rivals where it is in doubt."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from legalocr_plugin.pixels import Floats

SPACE = 0  # its place in every alphabet; CTC's blank comes after the last letter
FAINTEST = 0.003  # a letter or a path less likely than this, beside the best, is no rival
BEAM = 16
SURE_SPACE = 0.97


@dataclass(frozen=True, slots=True)
class Stretch:
    """The frames between two sure spaces: one word, or a few whose spaces are in doubt."""

    start: int
    stop: int
    text: str
    frames: list[int]  # at which each character of the text is read
    chance: float  # near enough the chance of the text, where that is high
    word_chances: tuple[float, ...] = ()  # of each word, once its rivals have been weighed


def best_path(chances: Floats, alphabet: str, sure_space: float = SURE_SPACE) -> list[Stretch]:
    """Split frames x (letters + 1) at the sure spaces, and read each part greedily."""
    blank, count = len(alphabet), len(chances)
    best = chances.argmax(axis=1)
    rows = np.arange(count)
    runs = np.flatnonzero(np.concatenate([[True], best[1:] != best[:-1]]))
    peaks = np.maximum.reduceat(chances[rows, best], runs)
    spoken = best[runs] != blank
    frames, letters, peaks = runs[spoken], best[runs][spoken], peaks[spoken]

    # A frame that wavers between the blank and a letter beside it changes nothing in the text.
    padded = np.concatenate([[SPACE], letters, [SPACE]])
    before = frames.searchsorted(rows, side="right")
    last, following = padded[before], padded[before + 1]
    agreeing = chances[:, blank] + chances[rows, last] + chances[rows, following] * (following != last)
    agreeing[frames] = np.minimum(agreeing[frames], peaks)
    logs = [0, *np.log(np.maximum(agreeing, 1e-6)).cumsum().tolist()]

    cuts = np.flatnonzero((letters == SPACE) & (peaks > sure_space)).tolist()
    text, places = "".join(alphabet[letter] for letter in letters.tolist()), frames.tolist()
    stretches = []
    for first, after in pairwise([-1, *cuts, len(text)]):
        start, stop = places[first] + 1 if first >= 0 else 0, places[after] if after < len(text) else count
        if text[first + 1 : after].strip():
            chance = min(1, math.exp(logs[stop] - logs[start]))
            stretches.append(Stretch(start, stop, text[first + 1 : after], places[first + 1 : after], chance))
    return stretches


def rivals(chances: Floats, alphabet: str) -> dict[str, float]:
    """The likeliest texts of these frames, each with the chance of all its paths (prefix beam search)."""
    options: list[list[tuple[str, float]]] = [[] for _ in chances]
    likely = chances > FAINTEST
    for (frame, code), chance in zip(np.argwhere(likely).tolist(), chances[likely].tolist(), strict=True):
        options[frame].append((alphabet[code : code + 1], chance))

    beam = {("", ""): 1.0}  # by the text so far and the last frame's letter; the blank is ""
    for choices in options:
        grown: dict[tuple[str, str], float] = defaultdict(float)
        floor = FAINTEST * max(beam.values()) * max(chance for _, chance in choices)
        for (text, last), so_far in beam.items():
            for letter, chance in choices:
                if so_far * chance >= floor:
                    grown[text if letter == last else text + letter, letter] += so_far * chance
        beam = grown if len(grown) <= BEAM else dict(Counter(grown).most_common(BEAM))
    texts: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[" ".join(text.split())] += chance
    return texts
