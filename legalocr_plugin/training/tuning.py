"""The course that fits the shipped reader to a court's lines, while it goes on reading others as it did."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import cv2
import numpy as np
import tensorflow as tf

from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.crop import GAP
from legalocr_plugin.training.course import Batch, Reading
from legalocr_plugin.training.examples import Example
from legalocr_plugin.training.line_samples import ROW_WIDTH, Sample, line_batch
from legalocr_plugin.training.quantize import to_litert

COLUMNS = 8000  # of real lines in a batch, and as many of rendered ones
REMEMBERING = 8.0  # the weight of agreeing with the shipped model on the rendered lines


class Tuning(Reading):
    learning_rate = 2e-4

    def __init__(self, examples: Sequence[Example], practice: Ink, alphabet: str, shipped: Path) -> None:
        self.alphabet, self._examples, self._practice = alphabet, examples, practice
        widest = max(ROW_WIDTH, *(example.width for example in examples))
        self._width = -(-widest // 64) * 64
        self._rows = COLUMNS // self._width
        self._teacher = self.network()
        self._teacher.load_weights(shipped)

    def batch(self, rng: Random) -> Batch:
        """Rows of real lines, then as many rendered ones. The teacher labels those."""
        real = line_batch([self._real_row(rng) for _ in range(self._rows)], self._width, self.alphabet)
        rendered = np.stack([self._rendered_row(rng) for _ in range(self._rows)])[..., None]
        return real._replace(images=np.concatenate([real.images, rendered]))

    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor:
        taught = self._teacher(tf.cast(batch[0][self._rows :], tf.float32) / 255)
        drift = 0.0
        for wanted, got in zip(self._heads(taught), self._heads(output[self._rows :]), strict=True):
            surprise = tf.nn.log_softmax(wanted) - tf.nn.log_softmax(got)
            drift += tf.reduce_mean(tf.reduce_sum(tf.nn.softmax(wanted) * surprise, axis=-1))
        return super().loss(output[: self._rows], batch) + REMEMBERING * drift

    def accuracy(self, output: tf.Tensor, batch: Batch) -> float:
        return super().accuracy(output[: self._rows], batch)

    def blend(self, tuned: Path, share: float) -> bytes:
        """The int8 model that lies this share of the way from the shipped weights to the tuned ones."""
        (network := self.network()).load_weights(tuned)
        pairs = zip(self._teacher.get_weights(), network.get_weights(), strict=True)
        return to_litert(self, [old + share * (new - old) for old, new in pairs])

    def _real_row(self, rng: Random) -> list[Sample]:
        row, room = [], self._width
        for example in rng.choices(self._examples, k=12):
            if example.width <= room:
                row.append(Sample(_reinked(example.varied(room, rng), rng), example.text))
                room -= row[-1].crop.shape[1] + GAP
        return row

    def _rendered_row(self, rng: Random) -> Ink:
        rows = rng.choices(range(len(self._practice)), k=self._width // ROW_WIDTH + 2)
        ribbon = np.hstack([_reinked(self._practice[at], rng) for at in rows])
        move = np.array([[rng.uniform(0.9, 1.1), rng.gauss(0, 0.04), -rng.uniform(0, 64)], [0, 1, 0]])
        return cv2.warpAffine(ribbon, move, (self._width, len(ribbon)))


def _reinked(crop: Ink, rng: Random) -> Ink:
    """With lighter or heavier strokes."""
    return cv2.LUT(crop, (255 * np.linspace(0, 1, 256) ** rng.lognormvariate(0, 0.3)).astype(np.uint8))
