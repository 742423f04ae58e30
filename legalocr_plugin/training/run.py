"""One run of `legalocr train`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from legalocr_plugin.training.backend import start_tensorflow
from legalocr_plugin.training.prose import read_corpus

if TYPE_CHECKING:  # it needs the libraries of the train extra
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
    if part != "language":
        start_tensorflow(run.bfloat16)
    from legalocr_plugin.training.language import fit_language
    from legalocr_plugin.training.rehearsal import render_rehearsal
    from legalocr_plugin.training.script import Script

    script = Script.load("eng", run.texts, run.fonts)
    run.out.mkdir(parents=True, exist_ok=True)
    if part == "language":
        fit_language(script, read_corpus(run.texts), run.out, run.seed)
    elif part == "rehearsal":
        render_rehearsal(script, run.out, run.seed)
    else:
        _train_network(part, script, run, report)


def _train_network(part: str, script: "Script", run: Run, report: Callable[[str], None]) -> None:
    from legalocr_plugin.training.course import Finding, Reading
    from legalocr_plugin.training.fit import fit
    from legalocr_plugin.training.real_lines import load_real_lines

    if part == "finder":
        fit(Finding(script), run.out, run.steps, run.seed, report, run.start)
    else:
        (run.out / "alphabet.txt").write_text(script.alphabet, "utf-8")
        real = load_real_lines(run.lines, script.alphabet) if run.lines else []
        fit(Reading(script, real), run.out, run.steps, run.seed, report, run.start)
