"""The Muon optimiser (Jordan et al., 2024), for convolution kernels."""

from typing import Any

import keras
import tensorflow as tf

MOMENTUM = 0.95
NEWTON_SCHULZ = 3.4445, -4.7750, 2.0315


class Muon(keras.optimizers.AdamW):
    """Hidden kernels step along their orthogonalised momentum; the rest is left to AdamW."""

    def update_step(self, gradient: Any, variable: Any, learning_rate: Any) -> None:
        own = self._momentums[self._get_variable_index(variable)]
        if len(variable.shape) < 4 or variable.shape[2] == 1 or "head" in own.path:
            super().update_step(gradient, variable, learning_rate)
            return
        self.assign(own, MOMENTUM * own + gradient)
        direction = tf.reshape(gradient + MOMENTUM * own, (-1, variable.shape[-1]))
        as_large_as_adam = 0.2 * max(direction.shape) ** 0.5
        step = tf.reshape(_orthogonalised(direction), variable.shape) * as_large_as_adam
        self.assign_sub(variable, learning_rate * step)


def _orthogonalised(matrix: tf.Tensor) -> tf.Tensor:
    if matrix.shape[0] < matrix.shape[1]:
        return tf.transpose(_orthogonalised(tf.transpose(matrix)))
    a, b, c = NEWTON_SCHULZ
    x = tf.cast(matrix / (tf.norm(matrix) + 1e-12), keras.mixed_precision.global_policy().compute_dtype)
    identity = tf.eye(x.shape[1], dtype=x.dtype)
    for _ in range(4):
        gram = tf.matmul(x, x, transpose_a=True)
        x = x @ (a * identity + gram @ (b * identity + c * gram))
    return tf.cast(x, tf.float32)
