"""The courses of the CNNs that read single characters, and of the one that finds a form's boxes."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from random import Random

import keras
import numpy as np
import tensorflow as tf

from legalocr_plugin.geometry import Indices
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.filling import Filling
from legalocr_plugin.segment import box_marks
from legalocr_plugin.training import glyph_samples, hands, networks
from legalocr_plugin.training.course import Batch
from legalocr_plugin.training.faces import FaceGroups
from legalocr_plugin.training.fit import fit
from legalocr_plugin.training.form_samples import form_batch
from legalocr_plugin.training.hand_samples import hand_samples
from legalocr_plugin.training.script import Script


class CharacterCourse(ABC):
    name: str
    alphabet: str
    tiles: int  # in a batch
    other_outputs = 1  # no character
    learning_rate = 2e-3

    @abstractmethod
    def samples(self, rng: Random) -> tuple[Ink, *tuple[Indices, ...]]:
        """Some tiles, their classes, and any other targets."""

    def network(self) -> keras.Model:
        return networks.character_reader(len(self.alphabet) + self.other_outputs)

    def batch(self, rng: Random) -> Batch:
        parts = [self.samples(rng)]
        while sum(len(part[0]) for part in parts) < self.tiles:
            parts.append(self.samples(rng))
        tiles, *targets = (np.concatenate(arrays)[: self.tiles] for arrays in zip(*parts, strict=True))
        return tiles[..., None], *targets

    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor:
        # Smoothing bounds the logits, which leaves int8 finer steps for those that matter.
        wanted = tf.one_hot(batch[1], len(self.alphabet) + 1)
        logits = output[:, 0, 0, : len(self.alphabet) + 1]
        return tf.reduce_mean(keras.losses.categorical_crossentropy(wanted, logits, True, 0.005))

    def accuracy(self, output: tf.Tensor, batch: Batch) -> float:
        return float(np.mean(output.numpy()[:, 0, 0, : len(self.alphabet) + 1].argmax(axis=1) == batch[1]))


class Glyphs(CharacterCourse):
    name, alphabet, tiles = "glyph", glyph_samples.ALPHABET, 320

    def __init__(self, script: Script) -> None:
        self._script = script

    def samples(self, rng: Random) -> tuple[Ink, Indices]:
        return glyph_samples.glyph_samples(self._script, rng)


class HandPrint(CharacterCourse):
    name, alphabet, tiles = "hand", hands.ALPHABET, 192
    other_outputs = 1 + len(Filling)

    def __init__(self, writers: hands.Hands, faces: FaceGroups) -> None:
        self._writers, self._faces = writers, faces

    def samples(self, rng: Random) -> tuple[Ink, Indices, Indices]:
        return hand_samples(self._writers, self._faces, rng)

    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor:
        fillings = tf.nn.sparse_softmax_cross_entropy_with_logits(batch[2], output[:, 0, 0, -len(Filling) :])
        return super().loss(output, batch) + 0.3 * tf.reduce_mean(fillings)


class BoxFinding:
    name = "boxes"
    learning_rate = 2.5e-3

    def __init__(self, script: Script, writers: hands.Hands) -> None:
        self._script, self._writers = script, writers

    def network(self) -> keras.Model:
        return networks.page_marker(box_marks.MARKS)

    def batch(self, rng: Random) -> Batch:
        return form_batch(self._script, self._writers, 12, rng)

    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor:
        known = tf.math.is_finite(batch[1])
        wanted = tf.where(known, batch[1], 0)
        # Smoothing bounds the logit, which leaves int8 finer steps for the measures.
        marking = tf.nn.sigmoid_cross_entropy_with_logits(0.999 * wanted + 0.0005, output)
        measuring = tf.sqrt((output - wanted) ** 2 + 0.01) - 0.1
        losses = tf.where(tf.range(box_marks.MARKS) == box_marks.CORE, 4 * marking, measuring)
        return tf.reduce_mean(tf.reduce_sum(tf.where(known, losses, 0), axis=3))

    def accuracy(self, output: tf.Tensor, batch: Batch) -> float:
        """The overlap of the marked cores with the true ones (intersection over union)."""
        true = batch[1][..., box_marks.CORE]
        found = (output.numpy()[..., box_marks.CORE] > 0) & np.isfinite(true)
        return float(found[true == 1].sum() / (found | (true == 1)).sum())


def fit_characters(
    course: CharacterCourse,
    out: Path,
    steps: int,
    seed: int,
    report: Callable[[str], None],
    start: Path | None,
) -> None:
    fit(course, out, steps, seed, report, start)
    (out / "alphabet.txt").write_text(course.alphabet, "utf-8")
