"""What happens to type on its way through a printer, a desk, a copier and a scanner."""

from functools import cache
from random import Random

import cv2
import numpy as np

from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT
from legalocr_plugin.training.typeset import HEIGHT, MARGIN, SetLine, baseline_of

NOISE_SHAPE = (768, 2048)
NIBS = [np.rot90(nib, turn).astype(np.uint8) for nib in (np.eye(2), np.ones((1, 3))) for turn in (0, 1)]


@cache
def _noise_field(grain: float) -> Floats:
    white = np.random.default_rng(0).standard_normal(NOISE_SHAPE, np.float32)
    field = cv2.GaussianBlur(white, (0, 0), grain) if grain else white
    return np.asarray(field / field.std(), np.float32)


def noise(shape: tuple[int, ...], grain: float, rng: Random) -> Floats:
    """Noise of unit variance, cut from a stored field: making it afresh would cost most of a line."""
    top, left = (rng.randrange(room - size + 1) for room, size in zip(NOISE_SHAPE, shape, strict=True))
    return _noise_field(grain)[top : top + shape[0], left : left + shape[1]]


def reshape_letters(ink: Ink, rng: Random, freedom: float = 1) -> Ink:
    """Bend a face into one that does not exist: other proportions, slant and curves."""
    rows = np.arange(len(ink), dtype=np.float32)
    knots = baseline_of(ink) + MASTER_CAP_HEIGHT * np.array([-2.2, -1, -0.7, 0, 0.3, 1.3])
    moved = np.add(knots, [0, 0, rng.gauss(0, 1.3), 0, rng.gauss(0, 1.2), 0])
    slant = rng.uniform(0.1, 0.25) if rng.random() < 0.04 else rng.gauss(0, 0.02 * freedom**1.5)
    bend = rng.uniform(0, 0.75 * freedom)
    map_x = noise(ink.shape, 6, rng) * bend + np.arange(ink.shape[1], dtype=np.float32)
    map_x += (slant * (rows - baseline_of(ink) + 12))[:, None]
    map_y = noise(ink.shape, 6, rng) * bend + np.interp(rows, knots, moved).astype(np.float32)[:, None]
    return cv2.remap(ink, map_x, map_y, cv2.INTER_LINEAR)


def recut(ink: Ink, rng: Random) -> Ink:
    """As another foundry would cut it: other heights above and below, and thick and thin strokes."""
    base, rows = baseline_of(ink), np.arange(len(ink), dtype=np.float32)
    top, (above, below) = base - 0.7 * MASTER_CAP_HEIGHT, (rng.lognormvariate(0.05, 0.18) for _ in range(2))
    source = rows.clip(top, base) + np.minimum(rows - top, 0) / above + np.maximum(rows - base, 0) / below
    columns = np.arange(ink.shape[1], dtype=np.float32)
    ink = cv2.remap(ink, *np.meshgrid(columns, source.astype(np.float32)), cv2.INTER_LINEAR)
    nib = rng.choice(NIBS)
    thick = cv2.dilate(ink, nib)
    return cv2.addWeighted(thick, share := rng.random(), cv2.erode(thick, np.rot90(nib)), 1 - share, 0)


def add_rules(ink: Ink, line: SetLine, rng: Random) -> None:
    """Underlines, blanks to fill in and the walls of table cells, none of which is text."""
    if rng.random() < 0.14:
        first, last = sorted(rng.choices(range(len(line.spans)), k=2))
        left, right = line.spans[first][0], line.spans[last][1]
        if rng.random() < 0.5:
            left, right = rng.choice((0, MARGIN)), ink.shape[1] - rng.choice((0, MARGIN))
        y = baseline_of(ink) + round(rng.triangular(-1, 13, 4))
        cv2.line(ink, (left, y), (right, y + rng.randint(-2, 2)), 255, rng.randint(1, 3))
    if rng.random() < 0.045:  # a rule above, or a line struck through
        y = baseline_of(ink) - rng.choice((rng.randint(34, 42), rng.randint(34, 42), rng.randint(9, 16)))
        cv2.line(ink, (0, y), (ink.shape[1], y + rng.randint(-2, 2)), 255, rng.randint(1, 3))
    for x in (MARGIN - rng.randint(3, 22), ink.shape[1] - MARGIN + rng.randint(3, 22)):
        if rng.random() < 0.06:
            cv2.line(ink, (x, 0), (x + rng.randint(-1, 1), len(ink)), 255, rng.randint(1, 4))


def blot_a_word(line: SetLine, rng: Random) -> SetLine:
    """Put a redaction bar, a tick box or a blank to fill in where one word was."""
    words, ink = line.text.split(), line.ink.copy()
    at = rng.randrange(len(words))
    (left, right), kind = line.spans[at], rng.random()
    ink[:, left:right] = 0
    if kind < 0.35:
        cv2.rectangle(
            ink, (left, rng.randint(0, 18)), (right, baseline_of(ink) + rng.randint(2, 20)), 255, -1
        )
    elif kind < 0.7 and right - left > (side := rng.randint(24, 44)):
        bottom = baseline_of(ink) + rng.randint(0, side // 4)
        cv2.rectangle(ink, (right - side, bottom - side), (right, bottom), 255, rng.randint(1, 3))
    elif right - left > 60:
        y = baseline_of(ink) + rng.randint(0, 7)
        cv2.line(ink, (left, y), (right, y), 255, rng.randint(1, 3))
    return SetLine(ink, " ".join(words[:at] + words[at + 1 :]), line.spans)


def add_neighbours(ink: Ink, rng: Random) -> None:
    """The descenders of the line above and the ascenders of the line below."""
    other = np.roll(ink, rng.randrange(ink.shape[1]), axis=1)
    pitch = round(MASTER_CAP_HEIGHT * rng.uniform(1.3, 1.85) + (len(ink) - HEIGHT) * 0.7)
    if rng.random() < 0.8:
        np.maximum(ink[:-pitch], other[pitch:], out=ink[:-pitch])
    if rng.random() < 0.8:
        np.maximum(ink[pitch:], other[:-pitch, ::-1], out=ink[pitch:])


def add_pen_stroke(ink: Ink, centre: tuple[float, float], size: float, width: int, rng: Random) -> None:
    """The loops of a signature, or a tick."""
    t = np.linspace(0, 1, 120)
    loops, phase = rng.uniform(2, 30), rng.uniform(0, 6)
    swell = np.sin(t * rng.uniform(1, 9) + phase) * size
    xs = centre[0] + (t - 0.5) * size * rng.uniform(0, 9) + swell * np.cos(t * loops) * rng.uniform(0.2, 1)
    ys = centre[1] + (t - 0.5) * size * rng.uniform(-2, 2) + swell * np.sin(t * loops + phase)
    points = np.stack([xs, ys], axis=1).astype(np.int32)
    cv2.polylines(ink, [points], False, rng.randint(150, 255), width, cv2.LINE_AA)


def scan(ink: Ink, scale: float, rng: Random) -> Ink:
    """The master as a scanner sees it at `scale` of its resolution, in grey or bilevel."""
    harsh = rng.random() ** 1.5
    level = cv2.GaussianBlur(ink, (0, 0), rng.uniform(0.5, 1.0 + 0.9 * harsh)).astype(np.float32)
    level *= 1 / max(float(level.max()), 1)
    level *= 1 + noise(ink.shape, rng.choice((1, 2, 8)), rng) * (0.22 * harsh * rng.random())
    bilevel = rng.random() < (0.75 if scale > 0.55 else 0.2 if scale > 0.35 else 0)
    if bilevel and scale > 0.55:
        return _copy(_resized(level, scale, rng.random() < 0.06), harsh, rng)
    if bilevel or rng.random() < 0.5:  # a photocopy, scanned again
        level = _copy(level, harsh, rng).astype(np.float32) / 255
    level = _resized(level, scale, False)
    if bilevel:
        return np.asarray(level > rng.uniform(0.2, 0.45), np.uint8) * np.uint8(255)
    contrast = rng.uniform(90, 330)
    grain = noise(level.shape, rng.choice((0, 1)), rng) * (contrast * 0.06 * rng.random() ** 2)
    if rng.random() < 0.25:  # mottled paper
        grain = grain + noise(level.shape, 2, rng).clip(0, 1.5) * (contrast * 0.2 * rng.random())
    grey = np.clip(level * contrast + grain + rng.uniform(-15, 15), 0, 255).astype(np.uint8)
    if rng.random() < 0.2:
        jpeg = cv2.imencode(".jpg", grey, (cv2.IMWRITE_JPEG_QUALITY, rng.randint(25, 80)))[1]
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE))
    return grey


def _resized(level: Floats, scale: float, fax: bool) -> Floats:
    size = max(1, round(level.shape[1] * scale)), max(1, round(level.shape[0] * scale))
    if fax:  # half the rows
        level = cv2.resize(level, (size[0], size[1] // 2), interpolation=cv2.INTER_AREA)
        return np.asarray(cv2.resize(level, size, interpolation=cv2.INTER_NEAREST_EXACT))
    return np.asarray(
        cv2.resize(level, size, interpolation=cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR)
    )


def _copy(level: Floats, harsh: float, rng: Random) -> Ink:
    """Threshold as a copier does: strokes swell or break, and dirt turns black."""
    threshold = 0.42 + rng.uniform(-0.1 - 0.2 * harsh, 0.08 + 0.2 * harsh)
    ragged = noise(level.shape, rng.choice((0, 0.7)), rng) * (min(threshold / 4, 0.12) * rng.random())
    black = level + ragged > threshold
    dirt = rng.random()
    if dirt < 0.12:  # specks
        black |= noise(level.shape, rng.choice((0.7, 1, 2)), rng) > rng.uniform(2.7, 3.8)
    elif dirt < 0.15:  # shading
        black |= noise(level.shape, 0, rng) > rng.uniform(0.9, 2.2)
    elif dirt < 0.19:  # a starved ribbon
        black &= noise(level.shape, 0.7, rng) < rng.uniform(0.5, 1.6)
    elif dirt < 0.22:  # a scratched drum
        black[rng.randrange(len(black)) :][: rng.randint(1, 2)] = rng.random() < 0.4
    return np.asarray(black, np.uint8) * np.uint8(255)
