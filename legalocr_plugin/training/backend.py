"""Set TensorFlow up. This comes before any import of it."""

import os
from importlib.util import find_spec

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.quiet import quietly

# One core: a second gains little at this size, and the machine has other work.
SET_TO_ONE = "TF_ENABLE_ONEDNN_OPTS", "TF_NUM_INTRAOP_THREADS", "TF_NUM_INTEROP_THREADS", "OMP_NUM_THREADS"


def start_tensorflow(bfloat16: bool) -> None:
    if not find_spec("tensorflow"):
        raise LegalOcrError('training needs TensorFlow. Install it with: pip install ".[train]"')
    for variable in SET_TO_ONE:
        os.environ.setdefault(variable, "1")
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    with quietly():
        import keras

    keras.mixed_precision.set_global_policy("mixed_bfloat16" if bfloat16 else "float32")
