"""Cut a line into pieces of ink, and offer each run of pieces that could be one character.

Contours alone fail where letters touch or break. So wide ones are also cut where they are thinnest,
neighbours are also offered together, and the classifier says which of these are characters.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from legalocr_plugin.geometry import Box, Indices
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize import crop
from legalocr_plugin.segment.clean import binarised

ZOOM = 2  # at the line CNN's size, Otsu's threshold would close the gaps between letters
HEIGHT, BASELINE, CAP = (ZOOM * rows for rows in (crop.CROP_HEIGHT, crop.BASELINE, crop.CAP_HEIGHT))
OWN, AROUND = 255, 80  # in a tile: the character's ink, and all other ink

# In pixels of the zoomed crop, where capitals are 36 high.
RULE_LENGTH = 70
SPECK_AREA = 5
NARROWEST_CUT, CUT_SPACING, THICKEST_JOIN = 20, 4, 22
WIDEST_CHARACTER, WIDEST_BREAK = 60, 9
STACKED = 2.5  # pieces whose middles are this near are a dot and its stem
MOST_PIECES = 7


@dataclass(frozen=True)
class Pieces:
    """From left to right."""

    ink: Ink  # the whole line after Otsu's threshold, with what is not its own
    labels: Indices  # each pixel's piece, or -1
    lefts: Indices
    rights: Indices
    areas: Indices
    contours: Indices  # the connected shape that each was cut from

    def __len__(self) -> int:
        return len(self.areas)

    @cached_property
    def runs(self) -> Indices:
        """A row for each possible character, in order: first piece, piece after the last, left, right."""
        firsts = np.arange(len(self))[:, None]
        members = np.minimum(firsts + np.arange(MOST_PIECES), len(self) - 1)
        stops = firsts + np.arange(MOST_PIECES) + 1
        lefts = np.minimum.accumulate(self.lefts[members], axis=1)
        rights = np.maximum.accumulate(self.rights[members], axis=1)
        possible = (stops <= len(self)) & (rights - lefts <= WIDEST_CHARACTER)
        possible[:, 1:] &= np.logical_and.accumulate(
            self.lefts[members[:, 1:]] - rights[:, :-1] <= WIDEST_BREAK, axis=1
        )
        possible[:, 0] = True
        return np.stack(np.broadcast_arrays(firsts, stops, lefts, rights), axis=2)[possible]

    @cached_property
    def whole(self) -> Indices:
        """For the place before each piece, and after the last: whether it lies between contours."""
        lasts = np.zeros(self.contours.max(initial=0) + 1, int)
        np.maximum.at(lasts, self.contours, np.arange(len(self)))
        return np.append(True, np.maximum.accumulate(lasts[self.contours]) == np.arange(len(self)))

    def tiles(self, runs: Indices) -> Ink:
        """Each run in the middle of a square as high as the line.

        It keeps its size, its place on the line and a glimpse of its neighbours: that is all that tells
        c from C, or a comma from an apostrophe.
        """
        middles = (runs[:, 2] + runs[:, 3]) // 2
        labels, around = (
            sliding_window_view(np.pad(image, [(0, 0), (HEIGHT // 2,) * 2]), (HEIGHT, HEIGHT))[0, middles]
            for image in (self.labels + 1, self.ink & AROUND)
        )
        firsts, stops = runs[:, :2].T.astype(labels.dtype)[:, :, None, None]
        return np.asarray(around | ((labels > firsts) & (labels <= stops)) * np.uint8(OWN))

    def box(self, first: int, stop: int, left: int, right: int) -> Box:
        labels = self.labels[:, left:right]
        rows = np.flatnonzero(((labels >= first) & (labels < stop)).any(axis=1))
        return Box(left, int(rows[0]), right, int(rows[-1]) + 1)


def pieces_of(line: Ink) -> Pieces:
    """`line` is a crop at ZOOM."""
    ink = binarised(255 - line)
    _, shapes, stats, _ = cv2.connectedComponentsWithStats(_without_rules(ink))
    own = _on_the_line(stats)
    rows, columns = np.nonzero(own[shapes])
    shape = shapes[rows, columns]
    part = _cut(shape, columns - stats[shape, cv2.CC_STAT_LEFT], stats[:, cv2.CC_STAT_WIDTH] * own)
    piece = _in_order(part, columns)

    labels = np.full(ink.shape, -1, np.int16)
    labels[rows, columns] = piece
    areas = np.bincount(piece)
    lefts, rights, contours = np.full(len(areas), ink.shape[1]), np.zeros_like(areas), np.zeros_like(areas)
    np.minimum.at(lefts, piece, columns)
    np.maximum.at(rights, piece, columns + 1)
    contours[piece] = shape  # of a stack, the lowest
    return Pieces(ink, labels, lefts, rights, areas, contours)


def _without_rules(ink: Ink) -> Ink:
    """An underline would join all its letters. Serifs that touch are as long, but lie above the baseline."""
    rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, RULE_LENGTH + 1), np.uint8))
    rules[BASELINE - CAP - 2 : BASELINE] = 0
    return cv2.subtract(ink, cv2.dilate(rules, np.ones((3, 25), np.uint8)))


def _on_the_line(stats: Indices) -> Indices:
    """Which shapes are neither dust nor the tails and heads of the lines above and below."""
    top, bottom = stats[:, cv2.CC_STAT_TOP], stats[:, cv2.CC_STAT_TOP] + stats[:, cv2.CC_STAT_HEIGHT]
    above = bottom < np.where(top == 0, BASELINE - CAP / 2, BASELINE - CAP)
    own = ~above & (top < BASELINE + 3) & (stats[:, cv2.CC_STAT_AREA] >= SPECK_AREA)
    return np.append(False, own[1:])  # the first is the paper


def _cut(shape: Indices, column: Indices, widths: Indices) -> Indices:
    """Number each pixel's part of its shape. All the shapes' columns are laid end to end, and cut at once."""
    starts = np.cumsum(widths) - widths
    place = starts[shape] + column
    if not len(place):
        return place
    thickness = np.bincount(place).astype(np.float32)[None]
    smooth = cv2.GaussianBlur(thickness, (7, 1), 1.2)
    thinnest = smooth == cv2.erode(smooth, np.ones((1, 2 * CUT_SPACING + 1), np.uint8))
    width, offset = np.repeat(widths, widths), np.arange(widths.sum()) - np.repeat(starts, widths)
    inside = (width >= NARROWEST_CUT) & (offset > CUT_SPACING) & (width - offset > CUT_SPACING)
    # Where two serifs meet, a stretch of columns is equally thin.
    stretches = np.flatnonzero(
        np.diff((thinnest & (thickness <= THICKEST_JOIN))[0] & inside, prepend=False, append=False)
    )
    begins = offset == 0
    begins[stretches.reshape(-1, 2).sum(axis=1) // 2] = True
    return np.asarray(np.cumsum(begins)[place] - 1)


def _in_order(part: Indices, columns: Indices) -> Indices:
    """Number the parts from the left, with one number for those that stand above one another."""
    middles = np.bincount(part, columns) / np.bincount(part)
    order = np.argsort(middles)
    numbers = np.empty(len(order), int)
    numbers[order] = np.cumsum(np.diff(middles[order], prepend=-np.inf) > STACKED) - 1
    return np.asarray(numbers[part])
