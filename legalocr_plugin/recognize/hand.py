"""Read the characters of a boxed field together, as digits, letters or a mixture."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from legalocr_plugin.form_fields import TICKED, UNTICKED
from legalocr_plugin.geometry import Indices
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.choose import Choice, Doubt, Weights, choose
from legalocr_plugin.recognize.classifier import character_network, log_softmax
from legalocr_plugin.recognize.ctc import rivals
from legalocr_plugin.recognize.filling import Filling
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.segment.cells import BoxRow, cell_tiles


class Kind(IntEnum):
    DIGIT = 0
    CAPITAL = 1
    SMALL = 2


# Log chances, from the kind of one character (rows) to that of the next. A field is thus all digits or all
# letters unless its shapes insist otherwise, and a mixed one changes as seldom as it can.
IN_A_WORD = np.array([[0, -3, -5], [-3, 0, -5], [-4, -5, 0]], float)
AFTER_AN_INITIAL = np.array([[0, -3, -5], [-3, 0, -1.5], [-4, -5, 0]], float)
BETWEEN_WORDS = np.array([[0, -1, -2], [-1.5, 0, -3], [-1.5, -0.5, 0]], float)
AT_FIRST = np.array([0, 0, -2.0])
OTHER_CASE, AGAINST_THE_LABEL = -2.0, -2.5
MARKS = dict.fromkeys("-.,@", -1.0) | {"/": -1.5} | dict.fromkeys("&#+()✓", -3.5)
SLASH_AT_AN_END = -4.0  # of a word, where it is a leaning 1 or I
TWINS, AS_ITS_TWIN = str.maketrans("O0I1", "0O1I"), -1.5  # however sure the CNN is, many write these alike
ASKS_FOR = {
    Kind.DIGIT: re.compile(
        r"\b(date|dob|year|age|(tele)?phone|tel|mobile|fax|pin ?(code)?|zip|amount|fees?)\b", re.I
    ),
    Kind.CAPITAL: re.compile(
        r"\b((sur)?name|city|town|district|state|country|nationality|occupation)\b", re.I
    ),
}
WEIGHTS = Weights(spelling=0.4, shape=0, in_lexicon=1.0, odds_of_a_name=10)
HINTS = re.compile(r"(DD|MM|YY)+")  # printed in the boxes of a date
PALE = 0.75
SMALLEST_TICK, SCRIBBLED = 0.03, 0.1  # of a box's area
LIKE_A_TICK = "✓/+#XxVvYyLlIi1r7Jj4tT"


@dataclass(frozen=True, eq=False)
class SeenRow:
    row: BoxRow
    shares: Floats  # of each box that is written on
    log_chances: Floats  # a row for each box
    fillings: Floats  # the chance of each Filling, likewise
    pale: bool  # nothing in it is as dark as a pen

    @cached_property
    def guess(self) -> str:
        """Each box taken alone; an empty one is a space."""
        alphabet = character_network("hand").alphabet + " "
        codes = np.where(
            (self.shares > 0) & (self.log_chances[:, -1] < -0.7), self.log_chances[:, :-1].argmax(axis=1), -1
        )
        return "".join(alphabet[code] for code in codes.tolist())

    @property
    def written(self) -> bool:
        text = self.guess.upper().replace(" ", "")
        # The CNN passes over most hints, and the few that it reads stand among those.
        passed_over = any(
            share > SMALLEST_TICK
            for share, letter in zip(self.shares, self.guess, strict=True)
            if letter == " "
        )
        hints = set(text) <= set("DMY") and (self.pale or passed_over or HINTS.fullmatch(text))
        return not hints and any(letter.isalnum() or letter == "✓" for letter in self.guess)

    @property
    def mark(self) -> tuple[str, float]:
        """What a lone box holds, and the chance of that: a tick, nothing, or plainly one character."""
        chance, share = float(np.exp(self.log_chances[0].max())), float(self.shares[0])
        if self.guess.isalnum() and self.guess not in LIKE_A_TICK and chance > 0.9:
            return self.guess, chance
        if self.guess in LIKE_A_TICK and share > SMALLEST_TICK:
            return TICKED, 1.0
        # A box that is scribbled in or blacked out holds no character either.
        ticked = min(1.0, 0.5 * share / SCRIBBLED)
        return (TICKED, ticked) if ticked > 0.5 else (UNTICKED, 1 - ticked)

    def share_of(self, filling: Filling) -> float:
        """Among the boxes that hold anything."""
        held = np.array([letter != " " for letter in self.guess]) | (self.fillings[:, Filling.CROWDED] > 0.5)
        return float(self.fillings[held, filling].sum() / max(1, held.sum()))


def see(ink: Ink, row: BoxRow) -> SeenRow:
    network = character_network("hand")
    tiles, shares = cell_tiles(ink, row)
    logits = np.zeros((len(tiles), len(network.alphabet) + 1 + len(Filling)), np.float32)
    if shares.any():
        logits[shares > 0] = network.logits(tiles[shares > 0])
    letters, fillings = map(log_softmax, np.split(logits, [-len(Filling)], axis=1))
    return SeenRow(row, shares, letters, np.exp(fillings), bool(tiles.max() < PALE * 255))


def certainly(letter: str) -> Floats:
    """The log chances of a character that is known, such as the printed slash of a date."""
    return np.array([-50.0 * (other != letter) for other in character_network("hand").alphabet + " "])


def read_words(words: Sequence[Floats], label: str, language: LineModel) -> list[Choice]:
    """One field, from the log chances of each box of each of its words."""
    alphabet = character_network("hand").alphabet
    by_kind = _by_kind(np.concatenate(words)[:, :-1], alphabet)
    cuts = np.cumsum([len(word) for word in words])[:-1]
    by_kind[[0, *(cuts - 1), *cuts, -1], :, alphabet.index("/")] += SLASH_AT_AN_END
    fits = np.logaddexp.reduce(by_kind, axis=2) + _asked_for(label)
    marks = [not alphabet[code].isalnum() for code in by_kind.max(axis=1).argmax(axis=1).tolist()]
    kinds = _likeliest_kinds(fits, {0, *cuts.tolist(), *(np.flatnonzero(marks) + 1).tolist()})
    chances = np.exp(log_softmax(by_kind[np.arange(len(kinds)), kinds]))
    doubts = [Doubt("", _rivals(word, alphabet), "") for word in np.split(chances, cuts)]
    return choose(doubts, (), language, WEIGHTS)


def _by_kind(log_chances: Floats, alphabet: str) -> Floats:
    """Boxes x Kind x alphabet. Marks belong to every kind, and a letter may be written in the wrong case."""
    swapped, twins = (
        log_chances[:, [alphabet.index(letter) for letter in other]]
        for other in (alphabet.swapcase(), alphabet.translate(TWINS))
    )
    either = np.maximum(np.logaddexp(log_chances, swapped + OTHER_CASE), twins + AS_ITS_TWIN)
    costs = [
        [0 if belongs(letter) else MARKS.get(letter, -50) for letter in alphabet]
        for belongs in (str.isdigit, str.isupper, str.islower)
    ]
    return np.asarray(either[:, None] + costs)


def _asked_for(label: str) -> Floats:
    digits, letters = (bool(pattern.search(label)) for pattern in ASKS_FOR.values())
    return AGAINST_THE_LABEL * np.array([letters > digits, digits > letters, digits > letters], float)


def _likeliest_kinds(fits: Floats, starts: set[int]) -> Indices:
    """Viterbi. `starts` are the characters that begin a word."""
    scores, paths = fits[0] + AT_FIRST, np.arange(len(Kind))[:, None]
    for at in range(1, len(fits)):
        steps = scores[:, None] + (
            BETWEEN_WORDS if at in starts else AFTER_AN_INITIAL if at - 1 in starts else IN_A_WORD
        )
        scores, paths = steps.max(axis=0) + fits[at], np.c_[paths[steps.argmax(axis=0)], np.arange(len(Kind))]
    return np.asarray(paths[scores.argmax()])


def _rivals(chances: Floats, alphabet: str) -> dict[str, float]:
    """With a blank after each, boxes are frames to the line engine's search."""
    frames = np.zeros((2 * len(chances), len(alphabet) + 1))
    frames[::2, :-1], frames[1::2, -1] = chances, 1
    return rivals(frames, alphabet)
