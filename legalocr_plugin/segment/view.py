"""A page's ink, turned or cut, that remembers the way back to the page."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from legalocr_plugin.geometry import Box, rotation, shift
from legalocr_plugin.pixels import Floats, Ink

QUARTER_TURNS = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}


@dataclass(frozen=True)
class View:
    ink: Ink
    to_page: Floats = field(default_factory=lambda: np.eye(3))
    angle: float = 0.0  # the direction, on the page, of this view's left-to-right

    def levelled(self, angle: float) -> "View":
        """Turned so that lines which run at `angle` become level. No corner is cut off."""
        height, width = self.ink.shape
        bounds = Box(0, 0, width, height).moved(rotation(-angle))
        turn = shift(-bounds.left, -bounds.top) @ rotation(-angle)
        if angle in QUARTER_TURNS:
            ink = cv2.rotate(self.ink, QUARTER_TURNS[int(angle)])
        else:
            of_centres = shift(-0.5, -0.5) @ turn @ shift(0.5, 0.5)
            ink = cv2.warpAffine(self.ink, of_centres[:2], (round(bounds.width), round(bounds.height)))
        return View(ink, self.to_page @ np.linalg.inv(turn), (self.angle + angle) % 360)

    def cut(self, box: Box) -> "View":
        rows, columns = box.pixels
        return View(self.ink[rows, columns], self.to_page @ shift(columns.start, rows.start), self.angle)
