"""The grids that forms print: separate boxes, joined boxes, combs, and white boxes on a tint."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Ink
from legalocr_plugin.segment.cells import BoxRow
from legalocr_plugin.training import wear

COMB_HEIGHT = 1.25  # in widths: the room that people take above a comb


@dataclass(frozen=True)
class Grid:
    width: int  # of the inside of a box
    height: int
    rule: int  # the thickness of its rules
    pitch: int
    walls: float
    levels: tuple[int, int, int]  # the ink of the level rules, of the walls, and of the tint around them

    @classmethod
    def draw(cls, height: int, rng: Random) -> "Grid":
        """From black to nearly invisible."""
        kind = rng.choices(("separate", "joined", "comb", "tint"), (3, 5, 2, 1))[0]
        width = round(height / COMB_HEIGHT if kind == "comb" else height * rng.uniform(0.62, 1.25))
        rule = max(1, round(rng.choice((1, 1, 2, 2, 3)) * (height / 48) ** 0.5))
        level = rng.choice((255, 255, rng.randint(50, 130), rng.randint(50, 130), rng.randint(130, 255)))
        levels = level, rng.choice((level, level, max(50, round(level * rng.uniform(0.4, 1))))), 0
        if kind == "tint":
            tint = rng.randint(20, 80)
            levels = rng.choice(((tint, tint, tint), (level, level, tint)))
        apart = rule + round(height * rng.uniform(0.05, 0.22)) if kind in ("separate", "tint") else 0
        walls = rng.uniform(0.2, 0.9) if kind == "comb" else 1.0
        return cls(width, height, rule, width + rule + apart, walls, levels)

    def print_row(self, ink: Ink, left: int, top: int, count: int) -> BoxRow:
        lefts = range(left, left + count * self.pitch, self.pitch)
        row = BoxRow(tuple(Box(x, top, x + self.width, top + self.height) for x in lefts), self.walls)
        level, wall, tint = self.levels
        if tint:
            ink[row.box.grown(self.pitch - self.width).pixels] = tint
        for cell in row.cells:
            outer = cell.grown(self.rule)
            if self.walls == 1:
                ink[outer.pixels] = level
            ink[outer._replace(top=cell.bottom).pixels] = level
            ink[Box(outer.left, cell.bottom - self.walls * cell.height, outer.right, cell.bottom).pixels] = (
                wall
            )
            ink[cell.pixels] = 0
        return row


def patchy(grid: Ink, rng: Random) -> Ink:
    """A printer dots a grey rule, and a copier loses stretches of a thin one."""
    if rng.random() < 0.35:
        return grid
    dots = wear.noise(grid.shape, rng.choice((0.7, 1, 2)), rng) * rng.uniform(0, 0.45)
    fading = wear.noise(grid.shape, 8, rng) * rng.uniform(0, 0.25)
    return cv2.multiply(grid, np.maximum(1 + dots + fading, 0), dtype=cv2.CV_8U)
