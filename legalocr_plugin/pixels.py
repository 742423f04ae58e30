"""Array types shared by every stage."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

# OpenCV's stubs forget the element type, so these name a convention rather than enforce it.
Grey = NDArray[Any]  # uint8, rows x columns, 255 is white paper
Ink = NDArray[Any]  # uint8, rows x columns, 0 is bare paper and 255 full ink
Floats = NDArray[np.floating[Any]]
