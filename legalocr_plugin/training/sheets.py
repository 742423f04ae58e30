"""Lay rendered lines out on a small sheet, as columns, tables and stray words."""

from dataclasses import dataclass
from itertools import pairwise
from random import Random

import cv2
import numpy as np

from legalocr_plugin.training import clutter
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT
from legalocr_plugin.training.typeset import BASELINE, HEIGHT, SetLine, paste

SHEET = 320  # tiles are cut from its middle, so that lines run off their edges
SHORT_LINES = 2  # the first of the stock, which hold page numbers and initials
WIDEST_SPACE = 2.7  # in cap heights; a wider gap ends a line


@dataclass(frozen=True)
class Placed:
    left: float
    right: float
    middle: float
    cap_height: float


class Sheet:
    """Ink, and where its lines are."""

    def __init__(self, stock: list[SetLine], rng: Random) -> None:
        self.ink = np.zeros((SHEET, SHEET), np.uint8)
        self.lines: list[Placed] = []
        self._stock, self._rng = stock, rng

    def fill(self) -> None:
        """Columns of paragraphs: running text, tables, captions and numbered margins."""
        rng = self._rng
        cap = min(44, max(4.5, rng.lognormvariate(2.2, 0.3)))
        if rng.random() < 0.1:  # a letterhead or a title
            cap = rng.uniform(16, 50)
        cuts = sorted(rng.uniform(40, SHEET - 40) for _ in range(rng.choice((0, 0, 0, 0, 1, 1, 1, 2))))
        shared_rows = rng.random() if rng.random() < 0.6 else None
        for left, right in pairwise([rng.uniform(0, 90), *cuts, SHEET - rng.uniform(0, 60)]):
            ruled = rng.random() < 0.4
            gutter = cap * (rng.uniform(0.4, 1.5) if ruled else rng.uniform(1.2, 2.5))
            if ruled:
                clutter.add_rule(self.ink, (left, 0), (left, SHEET), rng)
            self._column(left + gutter, right - gutter, cap, Random(shared_rows or rng.random()), ruled)

    def scatter(self) -> None:
        """Page numbers, initials and single words, each with bare paper around it."""
        rng = self._rng
        for x, y in rng.sample(
            [(x, y) for x in (40, 120, 200) for y in (70, 125, 180, 235)], rng.randint(1, 8)
        ):
            cap, left = rng.uniform(5, 14), x + rng.uniform(0, 25)
            self._write(
                rng.choice(self._stock[:SHORT_LINES]),
                left,
                left + cap * rng.uniform(1, 4),
                y + rng.uniform(0, 20),
                cap,
                1,
            )

    def _column(self, left: float, right: float, usual_cap: float, rows: Random, ruled: bool) -> None:
        rng, y = self._rng, rows.uniform(0, 60)
        longest = rng.choice((1, 2, 4, *[99] * 9))  # in cap heights where short
        while y < SHEET:
            cap = (
                usual_cap
                if rows.random() < 0.7
                else min(56, max(4, usual_cap * rows.lognormvariate(0, 0.45)))
            )
            pitch = cap * rows.choice((rows.uniform(1.3, 1.8), rows.uniform(1.5, 2.2), rows.uniform(2, 4)))
            source, strength = (
                rng.choice(self._stock[SHORT_LINES * (longest > 4) :]),
                rng.choice((1, 1, 1, rng.uniform(0.4, 1))),
            )
            grid, blank = ruled and rows.random() < 0.4, rng.random() < 0.12
            for _ in range(rows.randint(1, 7)):
                y += pitch
                if grid and pitch > 1.6 * cap:
                    rule_y = y + (pitch - cap) / 2
                    clutter.add_rule(self.ink, (left - cap, rule_y), (right + cap, rule_y), rng)
                if not blank:
                    start = left + (rng.uniform(0, right - left) * 0.6 if rng.random() < 0.2 else 0)
                    end = min(right, start + cap * (longest if rng.random() < 0.75 else rng.uniform(0.6, 14)))
                    self._write(source, start, end, y, cap, strength)
                    if right - end > 6 * cap and rng.random() < 0.15:  # a blank, or dot leaders
                        clutter.add_rule(self.ink, (end + cap / 2, y), (right, y), rng)
            y += cap * rows.choice((0.3, 0.3, 1, 3, 8))

    def _write(
        self, source: SetLine, left: float, right: float, y: float, cap: float, strength: float
    ) -> None:
        scale = cap / MASTER_CAP_HEIGHT
        across = scale * self._rng.lognormvariate(0, 0.08)
        spans = source.spans[self._rng.randrange(1 + len(source.spans) // 2) :]
        start, limit = spans[0][0] - 2, spans[0][0] + (right - left) / across
        spans = [span for span in spans if span[1] <= limit] or [(start, int(min(limit, spans[0][1])))]
        piece = source.ink[:, start : spans[-1][1] + 2]
        if spans[-1][1] - start < 16 or piece.max() < 100:
            return
        size = max(1, round(piece.shape[1] * across)), round(HEIGHT * scale)
        piece = cv2.resize(piece, size, interpolation=cv2.INTER_AREA)
        scale, top = size[1] / HEIGHT, round(y - BASELINE * scale)
        middle = top + (BASELINE - MASTER_CAP_HEIGHT / 2) * scale
        paste(self.ink, cv2.convertScaleAbs(piece, alpha=strength), round(left), top)
        breaks = [
            n + 1
            for n, (a, b) in enumerate(pairwise(spans))
            if b[0] - a[1] > WIDEST_SPACE * MASTER_CAP_HEIGHT
        ]
        for first, last in pairwise([0, *breaks, len(spans)]):
            a, b = (round(left) + (x - start) * across for x in (spans[first][0], spans[last - 1][1]))
            self.lines.append(Placed(a, b, middle, MASTER_CAP_HEIGHT * scale))

    def clear(self, left: float, right: float) -> None:
        """Make room for a strip of something else."""
        self.ink[:, int(left) : int(right)] = 0
        self.lines = [
            Placed(a, b, line.middle, line.cap_height)
            for line in self.lines
            for a, b in ((line.left, min(line.right, left)), (max(line.left, right), line.right))
            if b - a > 2
        ]
