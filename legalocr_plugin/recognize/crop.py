"""Cut a line out of a page in the one shape that the line CNN reads. Training uses the same cut."""

import cv2
import numpy as np

from legalocr_plugin.pixels import Floats, Ink

CROP_HEIGHT = 32
CAP_HEIGHT = 18  # pixels from the baseline to the top of a capital, in a crop
BASELINE = 24  # leaves 6 rows for accents and 8 for descenders
FRAME_WIDTH = 4  # crop pixels for each output of the network
GAP = 16  # blank columns between crops that are laid end to end
# Stretching anything fainter to full ink would make letters of paper grain.
FAINTEST_INK = 64


def straighten(
    ink: Ink,
    baseline: Floats,
    cap_height: float,
    stretch: float = 1.0,
    zoom: int = 1,
    rows: int = CROP_HEIGHT,
) -> Ink:
    """Resample the band along `baseline` (points x, y from left to right) to a level crop.

    Column i of the crop lies at x = baseline[0].x + i * cap_height / CAP_HEIGHT / stretch.
    With a `zoom`, the same band has that many times the rows and the columns. More `rows` reach
    further, as much above the line as below it.
    """
    step = cap_height / CAP_HEIGHT / zoom
    width = max(FRAME_WIDTH, round((baseline[-1, 0] - baseline[0, 0]) * stretch / step))
    xs = baseline[0, 0] + (np.arange(width) + 0.5) * step / stretch - 0.5
    ys = np.interp(xs, baseline[:, 0], baseline[:, 1])
    base = baseline_row(rows)
    crop = resampled(ink, xs, ys, (np.arange(rows * zoom) + 0.5 - base * zoom) * step - 0.5)
    darkest = int(crop[(base - CAP_HEIGHT) * zoom : base * zoom].max())
    return cv2.convertScaleAbs(crop, alpha=255 / max(darkest, FAINTEST_INK))


def turned_over(crop: Ink, zoom: int = 1) -> Ink:
    """Upside down, with the capitals back between the same rows."""
    return np.roll(crop[::-1, ::-1], (2 * BASELINE - CAP_HEIGHT - CROP_HEIGHT) * zoom, axis=0)


def baseline_row(rows: int) -> int:
    return BASELINE + (rows - CROP_HEIGHT) // 2


def resampled(ink: Ink, xs: Floats, ys: Floats, rows: Floats) -> Ink:
    """A column for each point x, y, and in it a pixel at each of the distances `rows` below that point."""
    step = rows[1] - rows[0]
    left, top = max(0, int(xs[0]) - 2), max(0, int(ys.min() + rows[0]) - 2)
    band = ink[top : max(0, int(ys.max() + rows[-1]) + 4), left : max(0, int(xs[-1]) + 4)]
    if not band.size:
        return np.zeros((len(rows), len(xs)), np.uint8)
    if step > 1.2:  # without a low-pass filter, thin strokes fall between the samples
        band = cv2.GaussianBlur(band, (0, 0), 0.4 * (step**2 - 1) ** 0.5)
    map_x = (xs - left).astype(np.float32)[None].repeat(len(rows), axis=0)
    map_y = rows.astype(np.float32)[:, None] + (ys - top).astype(np.float32)
    return cv2.remap(band, map_x, map_y, cv2.INTER_LINEAR)
