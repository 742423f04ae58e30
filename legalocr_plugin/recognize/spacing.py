"""Word segmentation: from the gaps between characters and, where those are lost, from the language."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from legalocr_plugin.lexicon import is_word
from legalocr_plugin.pixels import Floats
from legalocr_plugin.recognize.lattice import Glyph
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.recognize.ngrams import UNSEEN

# In pixels of the zoomed crop, where capitals are 36 high.
USUAL_WIDTH, NARROWEST_SPACE, WIDEST_SPACE = 24, 14, 30
# How much of a letter's narrowness is paper around it: little in print, and all on a typewriter.
EVENNESS = np.array([0.1, 0.5, 1.0])
PAGES_SAY = 10  # the page counts for as much as this many of a line's own gaps

RUN_TOGETHER = re.compile(r"[A-Za-z]{5,}")
LONGEST_WORD, LONGEST_NAME = 20, 15
SPLIT_COST = 2.5  # as a log chance; without it, names would fall apart into short words


def space_chances(lines: Sequence[Sequence[Glyph]]) -> list[Floats]:
    """For each line, the chance of a space between each glyph and the next."""
    gaps = [_gaps(line) for line in lines]
    if not any(each.size for each in gaps):
        return [np.zeros(0) for _ in lines]
    of_page = _letter_spacing(np.concatenate(gaps, axis=1))
    chances = []
    for own in gaps:
        share = own.shape[1] / (own.shape[1] + PAGES_SAY)
        usual, spread = share * _letter_spacing(own) + (1 - share) * of_page if own.size else of_page
        kind = int(spread.argmin())
        extra = own[kind] - usual[kind]
        space = USUAL_WIDTH + usual[kind] if EVENNESS[kind] == 1 else _word_spacing(extra)
        chances.append(1 / (1 + np.exp(np.clip(14 * (0.52 - extra / space), -30, 30))))
    return chances


def _gaps(line: Sequence[Glyph]) -> Floats:
    """A row for each EVENNESS."""
    lefts, rights = np.array([(glyph.left, glyph.right) for glyph in line]).reshape(-1, 2).T
    # In print too, a 1 takes the room of any other digit.
    evenness = np.maximum(EVENNESS[:, None], [0.7 * (glyph.text == "1") for glyph in line])
    paper = evenness * (USUAL_WIDTH - (rights - lefts)) / 2
    return np.asarray((lefts - paper)[:, 1:] - (rights + paper)[:, :-1])


def _letter_spacing(gaps: Floats) -> Floats:
    """The usual gap within a word, and how much it varies."""
    low, usual, high = np.sort(gaps, axis=1)[:, [int(share * gaps.shape[1]) for share in (0.1, 0.4, 0.65)]].T
    return np.array([np.minimum(usual, WIDEST_SPACE), high - low])


def _word_spacing(extra: Floats) -> float:
    wide = np.append(extra[extra > NARROWEST_SPACE / 2], NARROWEST_SPACE + 4)
    return float(np.clip(np.median(wide), NARROWEST_SPACE, WIDEST_SPACE))


def with_lost_spaces(text: str, language: LineModel) -> str:
    """Part words that were typed or printed with no gap between them."""
    return RUN_TOGETHER.sub(lambda found: _parted(found[0], language), text)


def _parted(letters: str, language: LineModel) -> str:
    could_be_a_name = (letters.istitle() or letters.isupper()) and len(letters) <= LONGEST_NAME
    if is_word(letters) or could_be_a_name:
        return letters
    spans = [
        (start, stop)
        for start in range(len(letters))
        for stop in range(start + 1, min(start + LONGEST_WORD, len(letters)) + 1)
        if (is_word(word := letters[start:stop]) and len(word) > 1) or word in "aAI" or word.istitle()
    ] + [(0, len(letters))]
    scores, _ = language.plausibility([f"{letters[start:stop]} " for start, stop in spans], UNSEEN)
    best = {0: (0.0, [0])}  # for the letters up to each place: the score, and where the words end
    for (start, stop), score in zip(spans, scores.tolist(), strict=True):
        if start in best:
            rival = best[start][0] + score - SPLIT_COST, [*best[start][1], stop]
            best[stop] = max(best.get(stop, rival), rival)
    return " ".join(letters[start:stop] for start, stop in pairwise(best[len(letters)][1]))
