"""The connected components of a line, for scripts whose letters stack and overlap and cannot be sliced."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Floats, Ink

SIDE = 48  # of a stored shape
DUST = 0.004  # in square cap heights
ACROSS, DOWN = 5, 4  # places around a body at which its marks are counted


class Blot(NamedTuple):
    shape: Ink  # stretched to SIDE x SIDE
    box: Box  # in cap heights, from the line's start and its baseline
    points: Floats  # x, y of its ink, likewise
    area: float

    @property
    def place(self) -> tuple[float, float, float]:
        """What stretching took away."""
        return self.box.top, self.box.bottom, self.box.width


def blots_of(ink: Ink, baseline: float, cap: float) -> list[Blot]:
    """From the left."""
    black = cv2.threshold(ink, 0, 1, cv2.THRESH_OTSU)[1]
    _, labels, stats, _ = cv2.connectedComponentsWithStats(black)
    blots = []
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        if label and area > DUST * cap**2:
            own = (labels[y : y + height, x : x + width] == label) * np.uint8(255)
            shape = (cv2.resize(own, (SIDE, SIDE), interpolation=cv2.INTER_AREA) > 100) * np.uint8(255)
            box = Box(x, y - baseline, x + width, y + height - baseline).scaled(1 / cap)
            blots.append(Blot(shape, box, np.argwhere(own)[:, ::-1] / cap + box[:2], area / cap**2))
    return sorted(blots, key=lambda blot: blot.box.left)


def marks_around(body: Blot, marks: Sequence[Blot]) -> Floats:
    """How much of their ink lies at each place above and below the body, from left to right."""
    found = np.zeros((DOWN, ACROSS))
    for mark in marks:
        nearest = body.points[np.argsort(abs(body.points[:, 0] - mark.box.centre[0]))[:40], 1].mean()
        rows = np.clip((mark.points[:, 1] - nearest) * 1.6 + (DOWN - 1) / 2, 0, DOWN - 1)
        columns = np.clip(
            (mark.points[:, 0] - body.box.left) / max(body.box.width, 1) * (ACROSS - 1), 0, ACROSS - 1
        )
        down, across = (
            np.maximum(0, 1 - abs(at[:, None] - np.arange(n))) for at, n in ((rows, DOWN), (columns, ACROSS))
        )
        found += down.T @ across * (mark.area / len(mark.points))
    return np.sqrt(found).ravel()
