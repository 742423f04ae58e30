"""Learn a typewriter from one page: align its transcription with its ink, and keep samples of each letter."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from legalocr_plugin.errors import RefusedFile
from legalocr_plugin.geometry import Indices, rotation
from legalocr_plugin.pixels import Floats, Grey
from legalocr_plugin.recognize.classifier import character_network
from legalocr_plugin.recognize.glyph_engine import GlyphReader
from legalocr_plugin.recognize.lattice import Lattice
from legalocr_plugin.recognize.ngrams import LOOKALIKES
from legalocr_plugin.recognize.templates import MATCHES, Shapes
from legalocr_plugin.recognize.typewriter import Typewriter
from legalocr_plugin.recognize.upright import upright_parts
from legalocr_plugin.segment.characters import CAP, OWN

FEWEST_LETTERS, MOST_LETTERS = 40, 8000
MOST_TEMPLATES = 16  # of one letter
LEAST_AGREEMENT = 0.6  # the share of the letters that look most like another of their own kind
# Log chances. The CNN only guides the alignment, since the letters to be taught are those that it misreads.
MISREAD, MISCUT, WRONG_GAP, LEFT_OUT = -4.0, -3.0, -3.0, -10.0
WORD_GAP = 0.55 * CAP


def learn(grey: Grey, transcription: str, match: str = "correlation") -> Typewriter:
    words = unicodedata.normalize("NFKC", transcription).translate(LOOKALIKES).split()
    text = "".join(words)
    if not FEWEST_LETTERS <= len(text) <= MOST_LETTERS:
        raise RefusedFile(
            f"its transcription has {len(text)} characters. "
            f"Give the text of that one page, with {FEWEST_LETTERS} to {MOST_LETTERS}."
        )
    lattices = _lattices(grey)
    pairs = list(_aligned(lattices, words))
    if len(pairs) >= max(FEWEST_LETTERS, len(text) / 2):
        tiles = np.concatenate([lattice.pieces.tiles(lattice.runs[[run]]) for lattice, run, _ in pairs])
        letters = np.array([text[at] for *_, at in pairs])
        agreeing = _agreeing(Shapes.of(tiles, MATCHES[match]), letters)
        if agreeing.mean() >= LEAST_AGREEMENT:
            kept = np.concatenate([_samples(letters == letter, agreeing) for letter in np.unique(letters)])
            # Without its neighbours, a template gives away nothing of what the page said.
            return Typewriter((tiles[kept] == OWN) * np.uint8(OWN), "".join(letters[kept]), match)
    raise RefusedFile("its transcription does not match it. Give the text of that page, from the top down.")


def _lattices(grey: Grey) -> list[Lattice]:
    """Of the page's lines, from the top down; of those side by side, the left one first."""
    body = next(upright_parts(grey, GlyphReader(character_network("glyph"))))
    onward = np.array([0.02, 1]) @ rotation(-body.found.skew)[:2, :2]
    return [line.lattice for line in sorted(body.lines, key=lambda line: onward @ line.trace.baseline[0])]


def _aligned(lattices: Sequence[Lattice], words: Sequence[str]) -> Iterator[tuple[Lattice, int, int]]:
    """The run that is each character of the text, on the likeliest path through the whole page (Viterbi)."""
    text = "".join(words)
    begins_word = np.isin(np.arange(len(text)), [0, *accumulate(map(len, words))])
    passed_over = LEFT_OUT * np.arange(len(text) + 1)
    offsets = [0, *accumulate(len(lattice.pieces) for lattice in lattices)]
    # For each place in the ink and each in the text: the best score, and the run that ends there, or -1.
    scores = {0: passed_over}
    came_by = np.full((offsets[-1] + 1, len(text) + 1), -1, np.int16)
    left_out = np.zeros(came_by.shape, bool)
    left_out[0, 1:] = True
    for lattice, offset in zip(lattices, offsets, strict=False):
        fits = _fits(lattice, text, begins_word)
        for piece, dirt in enumerate(lattice.dirt):
            here = scores.pop(offset + piece)
            steps = [(-1, piece + 1, here + max(dirt, LEFT_OUT) + MISCUT)]
            steps += [
                (run, lattice.runs[run, 1], np.append(-np.inf, here[:-1] + fits[run]))
                for run in lattice.beginning_at(piece)
            ]
            for run, stop, rival in steps:
                best = scores.get(offset + stop, -np.inf)
                came_by[offset + stop, rival > best], scores[offset + stop] = run, np.maximum(best, rival)
            reached = scores[place := offset + piece + 1] - passed_over
            left_out[place] = (onward := np.maximum.accumulate(reached)) > reached
            scores[place] = onward + passed_over
    yield from _traced_back(lattices, offsets, came_by, left_out)


def _traced_back(
    lattices: Sequence[Lattice], offsets: Sequence[int], came_by: Indices, left_out: Indices
) -> Iterator[tuple[Lattice, int, int]]:
    at = came_by.shape[1] - 1
    for lattice, offset in list(zip(lattices, offsets, strict=False))[::-1]:
        place = len(lattice.pieces)
        while place:
            if left_out[offset + place, at]:
                at -= 1
            elif (run := int(came_by[offset + place, at])) < 0:
                place -= 1
            else:
                place, at = lattice.runs[run, 0], at - 1
                yield lattice, run, at


def _fits(lattice: Lattice, text: str, begins_word: Indices) -> Floats:
    """The log chance of each run's being each character of the text."""
    pieces, runs = lattice.pieces, lattice.runs
    read = np.pad(lattice.log_chances[:, :-1], [(0, 0), (0, 1)], constant_values=-np.inf)
    read = np.maximum(read[:, [lattice.alphabet.find(letter) for letter in text]], MISREAD)
    miscut = np.maximum(np.log1p(-0.999 * np.exp(lattice.log_chances[:, -1])), MISCUT)
    miscut += MISCUT / 3 * (~pieces.whole[runs[:, :2]]).sum(axis=1)
    after_gap = runs[:, 2] - np.append(-np.inf, np.maximum.accumulate(pieces.rights))[runs[:, 0]] > WORD_GAP
    return np.asarray(read + miscut[:, None] + WRONG_GAP * (after_gap[:, None] != begins_word))


def _agreeing(shapes: Shapes, letters: Indices) -> Indices:
    """Whether each tile's nearest neighbour is the same letter. If not, it is blotted or wrongly aligned."""
    apart = shapes.distances(shapes) * (1 + 0.02 * shapes.misplacement(shapes))
    np.fill_diagonal(apart, np.inf)
    return np.asarray(letters[apart.argmin(axis=1)] == letters)


def _samples(of_letter: Indices, agreeing: Indices) -> Indices:
    """From all over the page. A letter that is there only once or twice has to be taken on trust."""
    found = np.flatnonzero(of_letter & (agreeing | (of_letter.sum() <= 2)))
    return found[np.linspace(0, len(found) - 1, min(len(found), MOST_TEMPLATES)).astype(int)]
