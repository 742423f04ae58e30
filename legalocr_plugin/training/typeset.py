"""Set words as a printer or a typewriter would, at the master size."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import cv2
import numpy as np

from legalocr_plugin.bidi import flipped, reordered
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import CROP_HEIGHT
from legalocr_plugin.recognize.cut import Cut
from legalocr_plugin.recognize.lattice import LIGATURES
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT, NON_JOINER, Face, FaceGroups, Glyph

HEIGHT = 72
BASELINE = 50
MARGIN = 40
PLAY = 4  # pixels by which a piece of metal type may be out of place
FOOTNOTE_MARK = re.compile(r"[a-z][.,;]”?(\d\d?)$")
FOREIGN_WORDS = 150  # of each face; shaping is too slow to do afresh


@dataclass(frozen=True)
class Typography:
    cut: Cut = field(default_factory=Cut)
    leftward: bool = False
    cluster: str = "."  # a pattern for the letters that are shaped together, as they lie on the paper
    tracking: float = 1  # how freely clusters are spaced; a headline must not break
    overlap: float = 0  # the most pixels by which a hand tucks clusters together; its spaces close up too
    metal: float = 0  # the share of lines in worn metal type, whose pieces print unevenly and do not close up
    recut: float = 0  # the share of lines whose face is given other proportions
    bend: float = 1  # how far real letters may be from those of the fonts
    looseness: float = 1  # of the line finder's hold on the baseline and the size

    def laid_out(self, words: Sequence[str]) -> list[str]:
        """As they lie on the paper, from the left. That is how the network reads."""
        return [flipped(word) for word in reordered(words, str)] if self.leftward else list(words)


def baseline_of(ink: Ink) -> int:
    """A taller master has as many more rows above the line as below it."""
    return BASELINE + (len(ink) - HEIGHT) // 2


@dataclass(frozen=True)
class SetLine:
    ink: Ink  # HEIGHT rows or more, with MARGIN blank columns at each end
    text: str
    spans: list[tuple[int, int]]  # the first and last column of each word
    letters: Sequence[tuple[str, int, int]] = ()  # each character, and the columns of its ink


@dataclass(frozen=True)
class Style:
    tracking: float  # pixels added after each letter
    space: float  # in the face's own spaces
    jitter: float  # how far a worn typewriter throws a letter, in pixels
    uneven: float  # how much lighter a weak keystroke is
    small_caps: bool
    ligatures: bool

    @classmethod
    def draw(cls, face: Face, rng: Random) -> "Style":
        typed = rng.random() < (0.4 if face.monospaced else 0.08)
        tracking = (
            rng.uniform(3, 6 if face.monospaced else 16)
            if rng.random() < 0.03
            else rng.triangular(-2.5, 2.5, -0.3)
        )
        tightest = 0.9 if face.monospaced else 0.75 + max(0, tracking) / 4
        return cls(
            tracking=tracking,
            space=tightest + rng.choice((0.15, 0.25, 0.5, 1.5)) * rng.uniform(0.3, 1),
            jitter=rng.uniform(0.3, 2.2) if typed else 0.2,
            uneven=rng.uniform(0.1, 0.5) if typed else 0,
            small_caps=not face.monospaced and rng.random() < 0.04,
            ligatures=not face.monospaced and {"ﬁ", "ﬂ"} <= face.characters and rng.random() < 0.5,
        )


def set_line(
    words: Sequence[str], faces: FaceGroups, width: int, rng: Random, typography: Typography = Typography()
) -> SetLine:
    """As many of the words as fit in `width` pixels; the last may be cut short."""
    face = faces.draw(rng)
    style = Style.draw(face, rng)
    tucked = rng.uniform(0, typography.overlap) if typography.overlap else 0
    style = replace(style, tracking=style.tracking * typography.tracking - tucked)
    slack = (
        rng.uniform(2, 9) * typography.tracking if typography.metal and rng.random() < typography.metal else 0
    )
    if slack:
        style = replace(style, uneven=rng.uniform(0.1, 0.55), jitter=rng.uniform(0.2, 1))
    ink = _paper(width + 3 * MARGIN, typography)
    pen, end = float(MARGIN), MARGIN + width
    texts: list[str] = []
    spans, letters = [], []
    for word in typography.laid_out(words):
        if not face.monospaced and rng.random() < 0.02:
            face = faces.draw(rng)
        start, text = round(pen), ""
        for character, glyph, lift in _glyphs(word, face, faces, style, typography, rng):
            if (text or texts) and pen + glyph.advance > end:
                end = 0
                break
            if slack and typography.recut and rng.random() < 0.5:
                glyph = _in_pieces(glyph, rng)
            if style.uneven:
                glyph = _struck(glyph, style, rng)
            x, y = (
                pen + rng.gauss(0, style.jitter),
                baseline_of(ink) - lift + rng.gauss(0, style.jitter * 0.6),
            )
            stamp(ink, glyph, x, y)
            left, _, inked, _ = cv2.boundingRect(glyph.ink)
            letters.append((character, left := round(x) + glyph.left + left, left + inked))
            pen += glyph.advance + style.tracking + (slack and 1.5 * slack * rng.random() ** 3)
            text += character
        if text:
            texts.append(text)
            spans.append((start, round(pen)))
        if pen > end:
            break
        wide = (word[-1] in ".:" and rng.random() < 0.4) or rng.random() < 0.02
        space = max(face.glyph(" ").advance * style.space, 9) * (2 if wide else 1)
        pen += max(0, space + style.tracking - 3 * tucked + 1.3 * slack)
    return SetLine(ink[:, : spans[-1][1] + MARGIN], " ".join(texts).translate(LIGATURES), spans, letters)


def set_foreign(faces: FaceGroups, width: int, rng: Random, typography: Typography = Typography()) -> SetLine:
    """A line of handwriting or of another script; it has no transcription."""
    face = faces.draw(rng)
    ink = _paper(width + 2 * MARGIN, typography)
    pen, spans = MARGIN, []
    while pen < MARGIN + width:
        speller = Random(rng.randrange(FOREIGN_WORDS))
        word = "".join(speller.choices(face.letters, k=speller.randint(3, 8)))
        glyph = face.glyph(word, 1.25 if word.isascii() else 1.0)
        stamp(ink[:, :-MARGIN], glyph, pen, baseline_of(ink) + rng.gauss(0, 1))
        spans.append((pen, min(pen + round(glyph.advance), MARGIN + width)))
        pen = spans[-1][1] + rng.randint(10, 24)
    return SetLine(ink, "", spans)


def stamp(ink: Ink, glyph: Glyph, x: float, y: float) -> None:
    """Print `glyph` with its pen position at x, y, clipped to the canvas."""
    paste(ink, glyph.ink, round(x) + glyph.left, round(y) + glyph.top)


def paste(ink: Ink, piece: Ink, left: int, top: int) -> None:
    """Overprint `piece`, clipped to the canvas."""
    piece = piece[max(0, -top) :, max(0, -left) :]
    target = ink[max(0, top) :, max(0, left) :][: piece.shape[0], : piece.shape[1]]
    np.maximum(target, piece[: target.shape[0], : target.shape[1]], out=target)


def paste_around(ink: Ink, piece: Ink, x: float, y: float) -> None:
    paste(ink, piece, round(x - piece.shape[1] / 2), round(y - piece.shape[0] / 2))


def _paper(width: int, typography: Typography) -> Ink:
    return np.zeros((HEIGHT + 2 * (typography.cut.rows - CROP_HEIGHT), width), np.uint8)


def _in_pieces(glyph: Glyph, rng: Random) -> Glyph:
    """In metal, a detached sign is a piece of type of its own, and sits only roughly in its place."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(glyph.ink)
    if count < 3:
        return glyph
    ink, body = np.zeros(np.add(glyph.ink.shape, 2 * PLAY), np.uint8), 1 + stats[1:, 4].argmax()
    for label in range(1, count):
        across, down = (0, 0) if label == body else (rng.randint(-PLAY, PLAY), rng.randint(-2, 2))
        paste(ink, glyph.ink * (labels == label), PLAY + across, PLAY + down)
    return Glyph(ink, glyph.left - PLAY, glyph.top - PLAY, glyph.advance)


def _struck(glyph: Glyph, style: Style, rng: Random) -> Glyph:
    """As a type bar leaves it: weaker on one side, and now and then clogged with ink."""
    ink = glyph.ink
    if rng.random() < style.uneven / 2:
        spread = np.ones((rng.randint(2, 4), rng.randint(2, 4)), np.uint8)
        ink = (
            cv2.morphologyEx(ink, cv2.MORPH_CLOSE, spread, iterations=2)
            if rng.random() < 0.6
            else cv2.dilate(ink, spread)
        )
    corners = np.array(
        [[1 - 1.5 * style.uneven * rng.random() ** 2 for _ in range(2)] for _ in range(2)], np.float32
    )
    return replace(glyph, ink=(ink * cv2.resize(corners, ink.shape[::-1])).astype(np.uint8))


def _glyphs(
    word: str, face: Face, faces: FaceGroups, style: Style, typography: Typography, rng: Random
) -> Iterator[tuple[str, Glyph, float]]:
    """Each cluster as it should be read, its glyph, and how far it is raised."""
    if style.ligatures and not style.small_caps:
        word = word.replace("fi", "ﬁ").replace("fl", "ﬂ")
    footnote = FOOTNOTE_MARK.search(word)
    stand_in = face
    for found in re.finditer(typography.cluster, word):
        if (character := found[0]) == NON_JOINER:  # alone it has no shape
            continue
        if not (face.has(character) or stand_in.has(character)):
            stand_in = faces.draw_with(character, rng)
        owner = face if face.has(character) else stand_in
        if footnote and found.start() >= footnote.start(1):
            yield character, owner.glyph(character, 0.65), 0.4 * MASTER_CAP_HEIGHT
        elif style.small_caps and "a" <= character <= "z":
            yield character.upper(), owner.glyph(character.upper(), 0.78), 0
        else:
            # Shaped alone, a Bengali vowel sign takes the form that it has at the start of a word.
            inside = NON_JOINER * (found.start() > 0 and len(character) > 1)
            yield character, owner.glyph(inside + character[:: -1 if typography.leftward else 1]), 0
