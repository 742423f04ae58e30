"""Run an int8 network on LiteRT."""

import threading
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from legalocr_plugin.errors import EngineFault
from legalocr_plugin.pixels import Floats, Ink


class Network:
    """An int8 network that takes an image of any size. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._local = threading.local()

    def __call__(self, ink: Ink) -> Floats:
        """Rows x columns x channels."""
        interpreter, source, result = self._interpreter()
        interpreter.resize_tensor_input(source, (1, *ink.shape, 1))
        interpreter.allocate_tensors()
        interpreter.set_tensor(source, ink[None, :, :, None])
        interpreter.invoke()
        return np.asarray(interpreter.get_tensor(result)[0])

    def _interpreter(self) -> tuple[Interpreter, int, int]:
        if not hasattr(self._local, "interpreter"):
            try:
                self._local.interpreter = Interpreter(str(self._path), num_threads=1)
            except ValueError as error:
                raise EngineFault(f"the model file {self._path} is damaged. Reinstall LegalOCR.") from error
            details = self._local.interpreter.get_input_details(), self._local.interpreter.get_output_details()
            self._local.ends = [ends[0]["index"] for ends in details]
        return self._local.interpreter, *self._local.ends
