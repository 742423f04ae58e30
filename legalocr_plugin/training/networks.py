"""The networks. Those that ship are plain convolutions, which LiteRT runs fastest in int8."""

from typing import Any

import keras
from keras import layers

from legalocr_plugin.recognize.classifier import TILE
from legalocr_plugin.recognize.crop import CROP_HEIGHT
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment.marks import MARKS, ROWS_PER_CELL

Tensor = Any
Size = int | tuple[int, int]


def _conv(x: Tensor, channels: int, kernel: Size = 3, stride: Size = 1, **options: Any) -> Tensor:
    options = {"padding": "same", "activation": "relu", "kernel_initializer": "he_normal"} | options
    return layers.Conv2D(channels, kernel, stride, **options)(x)


def _linear(x: Tensor, channels: int, **options: Any) -> Tensor:
    """Starts at zero, so that a deep network begins as a shallow one and needs no normalisation."""
    return _conv(x, channels, 1, activation=None, kernel_initializer="zeros", **options)


def line_reader(letters: int, rows: int = CROP_HEIGHT) -> keras.Model:
    """Ink in 0..1 to one frame for every 4 columns: letters, CTC's blank, then the kinds of Writing."""
    crop = keras.Input((rows, None, 1))
    x = _conv(_conv(_conv(crop, 32, 4, 2), 64, 3, 2), 96, 3, (2, 1))
    shapes = _conv(x, 160, (rows // 8, 1), padding="valid")
    # Context is gathered at half the frame rate: twice the reach for half the work.
    x = _conv(shapes, 256, (1, 4), (1, 2))
    for dilation in (1, 2, 4, 1):
        x = x + _linear(_conv(x, 256, (1, 3), dilation_rate=(1, dilation)), 256)
    x = shapes + layers.Reshape((1, -1, 160))(_linear(x, 2 * 160))
    return keras.Model(crop, _linear(_conv(x, 160, (1, 3)), letters + 1 + len(Writing), name="head"))


def line_finder() -> keras.Model:
    return page_marker(ROWS_PER_CELL * MARKS)


def page_marker(marks: int) -> keras.Model:
    """Ink in 0..1 to that many marks for every cell of 4 x 4 pixels."""
    page = keras.Input((None, None, 1))
    fine = _conv(_conv(_conv(page, 16, 4, 2), 32, 3, 2), 32)
    middle = _conv(_conv(fine, 64, 3, 2), 64)
    x = _conv(middle, 96, 3, 2)
    for dilation in (1, 2):
        x = x + _linear(_conv(x, 96, dilation_rate=dilation), 96)
    for skip in (middle, fine):
        x = layers.UpSampling2D(interpolation="bilinear")(_linear(x, skip.shape[-1]))
        x = _conv(x + skip, 32)
    return keras.Model(page, _linear(x, marks, name="head"))


def character_reader(outputs: int) -> keras.Model:
    """One character, as ink in 0..1, to 1 x 1 x `outputs` logits."""
    tile = keras.Input((TILE, TILE, 1))
    x = _conv(tile, 16, 4, 2)
    for channels in (48, 80):
        x = _conv(_conv(x, channels, 3, 2), channels)
    return keras.Model(tile, _linear(_conv(layers.Reshape((1, 1, -1))(x), 160, 1), outputs, name="head"))


def papers_network(classes: int) -> keras.Model:
    """Section 3.6 of the main paper, layer for layer. It does not say how many filters there are."""
    return keras.Sequential(
        [
            keras.Input((TILE, TILE, 1)),
            layers.Conv2D(16, 3, padding="same", activation="relu"),
            layers.MaxPooling2D(2, strides=2, padding="valid"),
            layers.Conv2D(32, 5, padding="same", activation="relu"),
            layers.Flatten(),
            layers.Dense(classes),
            layers.Softmax(dtype="float32"),
        ]
    )
