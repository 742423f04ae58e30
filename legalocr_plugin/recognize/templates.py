"""Template classifiers: a character is the stored picture that it is nearest to."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.recognize.classifier import TILE, log_softmax
from legalocr_plugin.segment.characters import OWN

# Distances are in multiples of the usual one between two impressions of the same letter.
STRANGER = 2.6  # this far from every template, ink is as likely to be no character
SHARPNESS = 5.0  # the log odds that one such distance is worth
OFF_PLACE = 0.012  # what a square pixel of difference in top, bottom or width adds
EVEN_DENSITY = 1.0  # added to every row and column, in mean densities, so that no blank one vanishes


def linear(ink: Ink) -> Ink:
    return cv2.resize(ink, (TILE, TILE))


def nonlinear(ink: Ink) -> Ink:
    """Give each row and column room in proportion to its ink (dot-density equalisation)."""
    places = []
    for axis in (0, 1):
        density = ink.sum(axis=axis)
        reached = np.append(0, np.cumsum(density + EVEN_DENSITY * density.mean()))
        wanted = (np.arange(TILE) + 0.5) * reached[-1] / TILE
        places.append((np.interp(wanted, reached, np.arange(len(reached))) - 0.5).astype(np.float32))
    return cv2.remap(ink, *np.meshgrid(*places), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def correlation(shapes: Ink) -> tuple[Floats, Floats]:
    """One less the correlation coefficient."""
    flat = shapes.reshape(len(shapes), -1).astype(np.float32)
    flat -= flat.mean(axis=1, keepdims=True)
    flat /= np.linalg.norm(flat, axis=1, keepdims=True) + 1e-6
    ones = np.ones((len(flat), 1), np.float32)
    return np.hstack([ones, flat]), np.hstack([ones, -flat])


def fringe(shapes: Ink) -> tuple[Floats, Floats]:
    """How far each shape's ink lies from the other's, on average (Brown's fringe distance, both ways)."""
    ink = shapes > 127
    fringes = np.stack([cv2.distanceTransform(each.view(np.uint8), cv2.DIST_L1, 3) for each in ~ink])
    fringes, flat = (
        np.minimum(fringes, TILE).reshape(len(ink), -1),
        ink.reshape(len(ink), -1).astype(np.float32),
    )
    flat /= np.maximum(flat.sum(axis=1, keepdims=True), 1)
    return np.hstack([flat, fringes]), np.hstack([fringes, flat])


class Match(NamedTuple):
    normalised: Callable[[Ink], Ink]
    # Two rows for each shape, such that one shape's first times another's second is their distance.
    factors: Callable[[Ink], tuple[Floats, Floats]]


MATCHES = {
    "correlation": Match(linear, correlation),
    "fringe-linear": Match(linear, fringe),
    "fringe-nonlinear": Match(nonlinear, fringe),
}


@dataclass(frozen=True)
class Shapes:
    own: Floats
    other: Floats
    places: Floats  # the top, bottom and width that normalising took away

    @classmethod
    def of(cls, tiles: Ink, match: Match) -> "Shapes":
        inks = (tiles == OWN) * np.uint8(255)
        boxes = [cv2.boundingRect(ink) for ink in inks]
        shapes = [
            match.normalised(np.pad(ink[y : y + h, x : x + w], 1))
            for ink, (x, y, w, h) in zip(inks, boxes, strict=True)
        ]
        return cls(
            *match.factors(np.stack(shapes)), np.array([(y, y + h, w) for _, y, w, h in boxes], np.float32)
        )

    def distances(self, others: "Shapes") -> Floats:
        return np.asarray(self.own @ others.other.T)

    def misplacement(self, others: "Shapes") -> Floats:
        return np.asarray(sum((self.places[:, None, at] - others.places[:, at]) ** 2 for at in range(3)))


class Templates:
    """`letters` names each tile. They are in alphabetical order."""

    def __init__(self, tiles: Ink, letters: str, match: Match) -> None:
        self.alphabet = "".join(dict.fromkeys(letters))
        self._starts = [letters.index(letter) for letter in self.alphabet]
        self._match, self._shapes = match, Shapes.of(tiles, match)
        apart = self._shapes.distances(self._shapes) + np.diag(np.full(len(tiles), np.inf))
        # Clean print repeats itself almost exactly, and another page of it will not.
        self._usual = max(np.median(apart.min(axis=1)), 0.08 * np.median(apart))

    def evidence(self, tiles: Ink) -> Floats:
        """For each tile and letter, the log odds that it is that letter and not a stranger."""
        shapes = Shapes.of(tiles, self._match)
        distances = shapes.distances(self._shapes) / self._usual + OFF_PLACE * shapes.misplacement(
            self._shapes
        )
        return np.asarray(SHARPNESS * (STRANGER - np.minimum.reduceat(distances, self._starts, axis=1)))

    def log_chances(self, tiles: Ink) -> Floats:
        return log_softmax(np.pad(self.evidence(tiles), [(0, 0), (0, 1)]))
