"""Boxes and turns. x runs right and y down, so a positive angle is clockwise."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Floats

Indices = NDArray[Any]  # whole numbers or truth values: places, counts and masks


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def pixels(self) -> tuple[slice, slice]:
        """The index of this box in an image."""
        left, top, right, bottom = (max(0, round(edge)) for edge in self)
        return slice(top, bottom), slice(left, right)

    def contains(self, point: tuple[float, float]) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def overlap(self, other: "Box") -> float:
        """The area that the two share."""
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def scaled(self, factor: float) -> "Box":
        return Box(*(edge * factor for edge in self))

    def moved(self, matrix: Floats) -> "Box":
        """The smallest box that holds this one after an affine transform."""
        (a, b, x), (c, d, y) = matrix[:2].tolist()
        xs, ys = (a * self.left, a * self.right), (b * self.top, b * self.bottom)
        us, vs = (c * self.left, c * self.right), (d * self.top, d * self.bottom)
        return Box(x + min(xs) + min(ys), y + min(us) + min(vs), x + max(xs) + max(ys), y + max(us) + max(vs))

    def length_along(self, angle: float, thickness: float) -> float:
        """The length of the bar of that thickness, lying at `angle`, that this box holds."""
        cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
        length = (self.width - thickness * sin) / cos if cos > sin else (self.height - thickness * cos) / sin
        return max(length, 0.1 * thickness)


def rotation(angle: float) -> Floats:
    """The 3 x 3 matrix that turns by `angle` degrees about the origin."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]).round(12)


def shift(x: float, y: float) -> Floats:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], float)


def to_shown(crop: tuple[float, float, float, float], turn: int) -> Floats:
    """From a PDF page's own space, where y runs up, to points from the top left as it is shown."""
    turned = rotation(turn) @ np.diag([1.0, -1.0, 1.0])
    bounds = Box(*crop).moved(turned)
    return shift(-bounds.left, -bounds.top) @ turned


def quarter_turn(angle: float) -> int:
    """The nearest of 0, 90, 180 and 270."""
    return round(angle / 90) % 4 * 90


def weighted_median(values: Iterable[float], weights: Iterable[float]) -> float:
    ordered, masses = np.array(sorted(zip(values, weights, strict=True))).T
    return float(ordered[np.searchsorted(masses.cumsum(), masses.sum() / 2)])
