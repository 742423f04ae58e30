"""What the hand-print CNN says of a box, besides its character."""

from enum import IntEnum


class Filling(IntEnum):
    BY_HAND = 0
    TYPED = 1
    CROWDED = 2  # several printed characters: the cell of a table
