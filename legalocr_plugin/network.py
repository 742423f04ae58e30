"""Run an int8 network on LiteRT."""

import threading
from pathlib import Path
from weakref import WeakSet

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from legalocr_plugin.errors import EngineFault
from legalocr_plugin.pixels import Floats, Ink
from legalocr_plugin.quiet import quietly

BATCH = 32  # of small images; always as many, so that the network stays ready for them
_NETWORKS: "WeakSet[Network]" = WeakSet()


class Network:
    """An int8 network that takes an image of any size. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._idle: list[tuple[int, Interpreter]] = []  # each with the size of its last image
        self._lock = threading.Lock()
        _NETWORKS.add(self)

    @staticmethod
    def rest() -> None:
        """Free every idle interpreter. They hold about 100 MB for each thread."""
        for network in list(_NETWORKS):
            with network._lock:
                network._idle.clear()

    def __call__(self, ink: Ink) -> Floats:
        """Rows x columns x channels."""
        return self._run(ink[None])[0]

    def each(self, inks: Ink) -> Floats:
        """The same for each of many small images of one size."""
        padded = np.pad(inks, [(0, -len(inks) % BATCH), (0, 0), (0, 0)])
        outputs = [self._run(padded[at : at + BATCH]) for at in range(0, len(padded), BATCH)]
        return np.concatenate(outputs)[: len(inks)]

    def _run(self, ink: Ink) -> Floats:
        interpreter = self._take(ink.size)
        (source,), (result,) = interpreter.get_input_details(), interpreter.get_output_details()
        try:
            interpreter.resize_tensor_input(source["index"], (*ink.shape, 1))
            interpreter.allocate_tensors()
            interpreter.set_tensor(source["index"], ink[..., None])
            interpreter.invoke()
        except RuntimeError as error:
            raise EngineFault(
                f"the network did not run ({error}). The machine may be out of memory."
            ) from error
        output = interpreter.get_tensor(result["index"])
        self._idle.append((ink.size, interpreter))
        return output

    def _take(self, size: int) -> Interpreter:
        """The one that last saw the nearest size: changing size costs as much as a run."""
        with self._lock:
            near = [each for each in self._idle if size / 3 < each[0] < size * 3]
            if not near:
                return self._load()
            self._idle.remove(nearest := min(near, key=lambda each: abs(each[0] - size)))
        return nearest[1]

    def _load(self) -> Interpreter:
        try:
            with quietly():
                interpreter = Interpreter(str(self._path), num_threads=1)
                interpreter.allocate_tensors()
        except (ValueError, RuntimeError) as error:
            raise EngineFault(f"the model file {self._path} is damaged. Reinstall LegalOCR.") from error
        return interpreter
