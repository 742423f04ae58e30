"""What the line CNN says of a stretch of ink, besides its letters."""

from enum import IntEnum


class Writing(IntEnum):
    LEGIBLE = 0
    UPSIDE_DOWN = 1
    FOREIGN = 2  # handwriting, mirrored print, or a script that the model does not know
