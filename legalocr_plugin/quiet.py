"""LiteRT and TensorFlow announce themselves on standard error, and have no switch for that."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDERR = threading.Lock()


@contextmanager
def quietly() -> Iterator[None]:
    with _STDERR, Path(os.devnull).open("wb") as sink:
        saved = os.dup(2)
        os.dup2(sink.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
