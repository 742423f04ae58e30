"""One run of `legalocr train`."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.training.prose import read_corpus
from legalocr_plugin.training.script import Script


@dataclass(frozen=True)
class Run:
    texts: Sequence[Path]
    fonts: Sequence[Path]
    out: Path
    lines: Path | None
    start: Path | None
    steps: int
    seed: int
    bfloat16: bool


def train_part(part: str, run: Run, report: Callable[[str], None]) -> None:
    if part != "language" and not find_spec("tensorflow"):
        raise LegalOcrError('training needs TensorFlow. Install it with: pip install ".[train]"')
    script = Script.load("eng", run.texts, run.fonts)
    run.out.mkdir(parents=True, exist_ok=True)
    if part == "language":
        from legalocr_plugin.training.language import fit_language

        fit_language(script, read_corpus(run.texts), run.out, run.seed)
    else:
        _train_network(part, script, run, report)


def _train_network(part: str, script: Script, run: Run, report: Callable[[str], None]) -> None:
    # One core: a second gains little at this size, and the machine has other work.
    for variable in (
        "TF_ENABLE_ONEDNN_OPTS",
        "TF_NUM_INTRAOP_THREADS",
        "TF_NUM_INTEROP_THREADS",
        "OMP_NUM_THREADS",
    ):
        os.environ.setdefault(variable, "1")
    import keras

    from legalocr_plugin.training.course import Finding, Reading
    from legalocr_plugin.training.fit import fit
    from legalocr_plugin.training.real_lines import load_real_lines

    keras.mixed_precision.set_global_policy("mixed_bfloat16" if run.bfloat16 else "float32")
    if part == "finder":
        fit(Finding(script), run.out, run.steps, run.seed, report, run.start)
    else:
        (run.out / "alphabet.txt").write_text(script.alphabet, "utf-8")
        real = load_real_lines(run.lines, script.alphabet) if run.lines else []
        fit(Reading(script, real), run.out, run.steps, run.seed, report, run.start)
