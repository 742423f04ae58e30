"""Ink that is not text, for the line finder to learn to pass over."""

from random import Random

import cv2
import numpy as np

from legalocr_plugin.pixels import Ink
from legalocr_plugin.training import wear
from legalocr_plugin.training.typeset import paste

Point = tuple[float, float]


def add_rule(ink: Ink, start: Point, end: Point, rng: Random) -> None:
    """A solid, double, dotted or broken rule."""
    (left, top), (right, bottom) = np.sort(np.array([start, end], int), axis=0)
    length, kind = max(right - left, bottom - top, 1), rng.random()
    across = [1, 0, 1] if kind < 0.15 else [1] * rng.choice((1, 1, 1, 2, 3))
    along = np.full(length, rng.uniform(110, 255))
    if kind > 0.8:
        period = rng.uniform(3, 12)
        along *= np.arange(length) % period < rng.choice((1.5, 2, 0.7 * period))
    elif kind > 0.65:
        along *= np.clip(wear.noise((1, length), 2, rng)[0] + rng.uniform(0, 1.5), 0, 1)
    rule = np.outer(across, along).astype(np.uint8)
    paste(ink, rule if right - left > bottom - top else rule.T, left, top)


def add_picture(ink: Ink, rng: Random) -> None:
    """A photograph, a drawing, or the black and ragged edge of a copy."""
    kind = rng.random()
    if kind < 0.4:
        tones = wear.noise(ink.shape, 8, rng) * 70 + wear.noise(ink.shape, rng.choice((0, 1, 2)), rng) * 40
        ink[:] = np.clip(tones * rng.uniform(0.5, 3) + rng.uniform(0, 220), 0, 255)
    elif kind < 0.7:
        fade = np.linspace(rng.uniform(0, 6), -4, ink.shape[1])[:: rng.choice((1, -1))]
        ink[:] = 255 * np.clip(fade + wear.noise(ink.shape, rng.choice((0, 0.7, 1, 2)), rng), 0, 1)
    else:
        drawing = np.zeros_like(ink)
        for _ in range(rng.randint(1, 12)):
            centre = rng.randrange(ink.shape[1]), rng.randrange(ink.shape[0])
            axes = rng.randint(8, 60), rng.randint(8, 60)
            cv2.ellipse(
                drawing, centre, axes, 0, 0, rng.randint(90, 500), 255, rng.choice((1, 2, 3, -1)), cv2.LINE_AA
            )
        ink[:] = drawing


def add_dirt(ink: Ink, rng: Random) -> None:
    """Specks, punch holes, staples, streaks, shading and signatures."""
    height, width = ink.shape
    if rng.random() < 0.4:
        specks = wear.noise(ink.shape, rng.choice((0, 0.7, 1)), rng) - rng.uniform(2.2, 3.8)
        np.maximum(ink, np.clip(specks * 500, 0, 255).astype(np.uint8), out=ink)
    if rng.random() < 0.05:  # the dark side of a bad copy
        grime = (
            wear.noise(ink.shape, 0.7, rng) + wear.noise(ink.shape, 8, rng) / 3 - np.linspace(0.3, 3, width)
        )
        np.maximum(ink, np.clip(grime * 300, 0, 255).astype(np.uint8), out=ink)
    if rng.random() < 0.08:
        shade = wear.noise((rng.randint(10, 120), rng.randint(60, 300)), 0, rng) * rng.uniform(0, 35)
        paste(
            ink,
            np.clip(shade + rng.uniform(30, 100), 0, 255).astype(np.uint8),
            rng.randrange(width),
            rng.randrange(height),
        )
    for _ in range(rng.choice((0, 0, 1, 2, 4))):
        x, y, kind = rng.randrange(width), rng.randrange(height), rng.random()
        if kind < 0.3:
            wear.add_pen_stroke(ink, (x, y), rng.uniform(8, 30), 1, rng)
        elif kind < 0.5:
            add_rule(
                ink, (x, y), rng.choice(((x, y + rng.randint(20, 200)), (x + rng.randint(20, 200), y))), rng
            )
        elif not ink[max(0, y - 12) : y + 12, max(0, x - 12) : x + 12].mean() > 4:
            axes = rng.choice(((12, 12), (rng.randint(1, 12), rng.randint(1, 6)), (1, 1), (2, 2)))
            cv2.ellipse(ink, (x, y), axes, rng.uniform(0, 180), 0, 360, 255, -1, cv2.LINE_AA)
