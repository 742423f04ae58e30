"""What every classifier of single characters offers, and the CNN that is one of them."""

from functools import cache
from typing import Protocol

import cv2
import numpy as np

from legalocr_plugin.models import model_file
from legalocr_plugin.network import Network
from legalocr_plugin.pixels import Floats, Ink

TILE = 32  # pixels on a side, as the network sees a character


class Classifier(Protocol):
    alphabet: str

    def log_chances(self, tiles: Ink) -> Floats:
        """For each square tile a row: each letter of the alphabet, then that it is no one character."""


class CharacterNetwork:
    def __init__(self, model: str) -> None:
        self.alphabet = model_file(model, "alphabet.txt").read_text("utf-8")
        self._network = Network(model_file(model, f"{model}.tflite"))

    def logits(self, tiles: Ink) -> Floats:
        """Those of `log_chances`, then any others that the network has."""
        return self._network.each(shrunk(tiles))[:, 0, 0]

    def log_chances(self, tiles: Ink) -> Floats:
        return log_softmax(self.logits(tiles)[:, : len(self.alphabet) + 1])


@cache
def character_network(model: str) -> CharacterNetwork:
    return CharacterNetwork(model)


def shrunk(tiles: Ink) -> Ink:
    """At the network's size."""
    column = tiles.reshape(-1, tiles.shape[2])
    return cv2.resize(column, (TILE, TILE * len(tiles)), interpolation=cv2.INTER_AREA).reshape(-1, TILE, TILE)


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True)))
