"""Mend the traces of scripts that reach far above and below their lines."""

from collections.abc import Sequence

import numpy as np

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import resampled
from legalocr_plugin.segment.lines import Trace

# In standard deviations of the ink's height above the line.
CAP_HEIGHT, REACH = 2.25, 2.3
SIZES = 0.55, 1.45  # how far the finder's cap height is believed
INKED = 100
# In cap heights, between two traces of one line.
ROW_OF_SIGNS = 1.25  # up or down, where they overlap; the next line is further
WORD_STEP, WORD_GAP = 0.7, 1.0  # where one follows the other


def whole_lines(traces: Sequence[Trace]) -> list[Trace]:
    """The finder may take a row of subscripts or of dots for a line, and a high word for another."""
    lines: list[Trace] = []
    for trace in sorted(traces, key=lambda each: -each.length):
        at = next((at for at, line in enumerate(lines) if _belongs(trace, line)), None)
        if at is None:
            lines.append(trace)
        else:
            lines[at] = _lengthened(lines[at], trace)
    return lines if len(lines) == len(traces) else whole_lines(lines)


def _belongs(part: Trace, line: Trace) -> bool:
    (x, y), cap = part.box.centre, line.cap_height
    gap = max(part.box.left - line.box.right, line.box.left - part.box.right)
    if gap > WORD_GAP * cap:
        return False
    step = abs(y - np.interp(x, *line.baseline.T) + cap / 2)
    return bool(step < (ROW_OF_SIGNS if gap < -part.length / 2 else WORD_STEP) * cap)


def _lengthened(line: Trace, part: Trace) -> Trace:
    (left, left_y), (right, right_y) = line.baseline[[0, -1]]
    before = [(part.box.left, left_y)] * bool(part.box.left < left)
    after = [(part.box.right, right_y)] * bool(part.box.right > right)
    return Trace(np.array([*before, *line.baseline, *after]), line.cap_height)


def centred_on_ink(ink: Ink, trace: Trace) -> Trace:
    """Straight, and sized by how far its ink spreads: Nastaliq has no level top for the finder to see."""
    cap, (xs, ys) = trace.cap_height, trace.baseline.T
    slope = np.polyfit(xs, ys, 1)[0] if trace.length > 8 * cap else 0
    columns, rows = np.arange(xs[0], xs[-1] + 1, cap / 8), np.linspace(-2.5, 2.5, 61) * cap
    middles = ys.mean() - cap / 2 + slope * (columns - xs.mean())
    profile = (resampled(ink, columns, middles, rows) > INKED).sum(axis=1) + 1e-6
    middle, spread = 0.0, cap / CAP_HEIGHT
    for _ in range(4):
        near = profile * (abs(rows - middle) < REACH * spread)
        middle = float(np.average(rows, weights=near))
        spread = np.average((rows - middle) ** 2, weights=near) ** 0.5
        spread = float(np.clip(spread, *np.multiply(SIZES, cap / CAP_HEIGHT)))
    ends = np.stack([columns[[0, -1]], middles[[0, -1]] + middle + CAP_HEIGHT * spread / 2], axis=1)
    return Trace(ends, CAP_HEIGHT * spread)
