"""Turn trained weights into an int8 LiteRT model."""

from collections.abc import Iterator, Sequence
from random import Random
from tempfile import TemporaryDirectory

import keras
import numpy as np
import tensorflow as tf

from legalocr_plugin.network import BATCH
from legalocr_plugin.pixels import Floats
from legalocr_plugin.quiet import quietly
from legalocr_plugin.training.course import Course


def to_litert(course: Course, weights: Sequence[Floats]) -> bytes:
    """A model that takes uint8 and gives float32: one image of any size, or a batch of tiles."""
    keras.mixed_precision.set_global_policy("float32")
    network = course.network()
    network.set_weights(weights)
    count = 1 if None in network.input_shape[1:] else BATCH

    def typical_inputs() -> Iterator[list[Floats]]:
        for n in range(4):
            images = course.batch(Random(f"calibration {n}"))[0]
            for batch in np.split(images, len(images) // count):
                yield [batch.astype(np.float32) / 255]

    with TemporaryDirectory() as folder, quietly():
        network.export(
            folder, verbose=False, input_signature=[tf.TensorSpec((count, *network.input_shape[1:]))]
        )
        converter = tf.lite.TFLiteConverter.from_saved_model(folder)
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = typical_inputs
        converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS_INT8]
        converter.inference_input_type = tf.uint8
        return bytes(converter.convert())
