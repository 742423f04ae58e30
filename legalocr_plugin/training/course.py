"""What the training loop needs to know about a network."""

from collections.abc import Sequence
from random import Random
from typing import Any, Protocol

import keras
import tensorflow as tf

from legalocr_plugin.recognize.crop import CROP_HEIGHT
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment import marks
from legalocr_plugin.training import networks
from legalocr_plugin.training.line_samples import NO_LABEL, ROW_WIDTH, line_batch, rendered_row
from legalocr_plugin.training.page_samples import page_batch
from legalocr_plugin.training.real_lines import RealLine
from legalocr_plugin.training.script import Script

Batch = Sequence[Any]  # uint8 images, then their targets
ROWS, REAL_ROWS = 40, 1  # in a batch; more of a few real lines would only be learnt by heart


class Course(Protocol):
    name: str
    learning_rate: float

    def network(self) -> keras.Model: ...
    def batch(self, rng: Random) -> Batch: ...
    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor: ...
    def accuracy(self, output: tf.Tensor, batch: Batch) -> float: ...


class Reading:
    name = "reader"
    learning_rate = 1.2e-3
    rows = CROP_HEIGHT

    def __init__(self, script: Script, real: Sequence[RealLine] = ()) -> None:
        self.alphabet, self._script, self._real = script.alphabet, script, real
        self.rows = script.typography.cut.rows

    def network(self) -> keras.Model:
        return networks.line_reader(len(self.alphabet), self.rows)

    def batch(self, rng: Random) -> Batch:
        real = (
            line.sample(ROW_WIDTH, rng) for line in rng.sample(self._real, min(REAL_ROWS, len(self._real)))
        )
        rows = [[sample] for sample in real if sample]
        rows += [rendered_row(self._script, rng) for _ in range(ROWS - len(rows))]
        return line_batch(rows, ROW_WIDTH, self.alphabet)

    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor:
        letters, writing = self._heads(output)
        logits, lengths, labels = self._transcribed(letters, batch)
        ctc = tf.nn.ctc_loss(labels, logits, None, lengths, blank_index=-1)
        kinds = tf.nn.sparse_softmax_cross_entropy_with_logits(tf.maximum(batch[2], 0), writing)
        # A row with more letters than frames has no path at all.
        per_letter = tf.reduce_sum(ctc[tf.math.is_finite(ctc)]) / tf.cast(tf.size(labels.values), tf.float32)
        return per_letter + 0.3 * tf.reduce_mean(kinds[batch[2] != NO_LABEL])

    def accuracy(self, output: tf.Tensor, batch: Batch) -> float:
        """The share of characters read right."""
        logits, lengths, labels = self._transcribed(self._heads(output)[0], batch)
        (read,), _ = tf.nn.ctc_greedy_decoder(logits, lengths)
        edits = tf.edit_distance(tf.cast(read, tf.int32), labels, normalize=False)
        return 1 - float(tf.reduce_sum(edits)) / int(tf.size(labels.values))

    def _heads(self, output: tf.Tensor) -> list[tf.Tensor]:
        return list(tf.split(tf.squeeze(output, 1), [-1, len(Writing)], axis=2))

    def _transcribed(self, letters: tf.Tensor, batch: Batch) -> tuple[tf.Tensor, tf.Tensor, tf.SparseTensor]:
        """Time-major logits, frame counts and labels of the rows that have a transcription."""
        legible = batch[1][:, 0] != NO_LABEL
        logits = tf.boolean_mask(letters, legible)
        labels = tf.RaggedTensor.from_tensor(tf.boolean_mask(batch[1], legible), padding=NO_LABEL)
        lengths = tf.fill(tf.shape(logits)[:1], tf.shape(logits)[1])
        return tf.transpose(logits, (1, 0, 2)), lengths, labels.to_sparse()


class Finding:
    name = "finder"
    learning_rate = 2.5e-3

    def __init__(self, script: Script) -> None:
        self._script = script

    def network(self) -> keras.Model:
        return networks.line_finder()

    def batch(self, rng: Random) -> Batch:
        return page_batch(self._script, 12, rng)

    def loss(self, output: tf.Tensor, batch: Batch) -> tf.Tensor:
        logits, measures = tf.split(self._by_row(output), 2, axis=3)
        masks, wanted = tf.split(batch[1], 2, axis=3)
        marking = tf.nn.sigmoid_cross_entropy_with_logits(masks, logits) * [1.0, 0.3]
        on_line = tf.math.is_finite(wanted[..., 1:])
        errors = tf.where(on_line, measures - tf.where(on_line, wanted, 0), 0)
        return tf.reduce_mean(8 * marking + tf.sqrt(errors**2 + 0.04) - 0.2)

    def accuracy(self, output: tf.Tensor, batch: Batch) -> float:
        """The overlap of the marked line cores with the true ones (intersection over union)."""
        found, true = self._by_row(output).numpy()[..., marks.CORE] > 0, batch[1][..., marks.CORE] > 0.5
        return float((found & true).sum() / (found | true).sum())

    def _by_row(self, output: tf.Tensor) -> tf.Tensor:
        tiles, rows, columns, _ = output.shape
        split = tf.reshape(output, (tiles, rows, columns, marks.ROWS_PER_CELL, marks.MARKS))
        return tf.reshape(tf.transpose(split, (0, 1, 3, 2, 4)), (tiles, -1, columns, marks.MARKS))
