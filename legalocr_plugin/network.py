"""Run an int8 network on LiteRT."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from legalocr_plugin.errors import EngineFault
from legalocr_plugin.pixels import Floats, Ink

_STDERR = threading.Lock()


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
        if not hasattr(self._local, "parts"):
            try:
                with _quietly():
                    interpreter = Interpreter(str(self._path), num_threads=1)
                    interpreter.allocate_tensors()
            except (ValueError, RuntimeError) as error:
                raise EngineFault(f"the model file {self._path} is damaged. Reinstall LegalOCR.") from error
            (source,), (result,) = interpreter.get_input_details(), interpreter.get_output_details()
            self._local.parts = interpreter, source["index"], result["index"]
        parts: tuple[Interpreter, int, int] = self._local.parts
        return parts


@contextmanager
def _quietly() -> Iterator[None]:
    """LiteRT announces itself on standard error, and has no switch for that."""
    with _STDERR, Path(os.devnull).open("wb") as sink:
        saved = os.dup(2)
        os.dup2(sink.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
