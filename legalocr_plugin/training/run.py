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
    language: str
    texts: Sequence[Path]
    fonts: Sequence[Path]
    out: Path
    lines: Path | None
    start: Path | None
    steps: int
    seed: int
    bfloat16: bool


def train_part(part: str, run: Run, report: Callable[[str], None]) -> None:
    if part not in ("language", "glyph-book"):
        start_tensorflow(run.bfloat16)
    from legalocr_plugin.training.glyph_books import generate_book
    from legalocr_plugin.training.language import fit_language, fit_other_script
    from legalocr_plugin.training.rehearsal import render_rehearsal
    from legalocr_plugin.training.script import Script

    script = Script.load(run.language, run.texts, run.fonts)
    run.out.mkdir(parents=True, exist_ok=True)
    if part == "language":
        (fit_language if run.language == "eng" else fit_other_script)(
            script, read_corpus(run.texts), run.out, run.seed
        )
    elif part == "glyph-book":
        generate_book(run.language, script, read_corpus(run.texts)).save(run.out)
    elif part == "rehearsal":
        render_rehearsal(script, run.out, run.seed)
    else:
        _train_network(part, script, run, report)


def _train_network(part: str, script: "Script", run: Run, report: Callable[[str], None]) -> None:
    from legalocr_plugin.training.course import Finding, Reading
    from legalocr_plugin.training.fit import fit
    from legalocr_plugin.training.real_lines import load_real_lines
    from legalocr_plugin.training.transplant import transplanted

    if part == "finder":
        fit(Finding(script), run.out, run.steps, run.seed, report, run.start)
    else:
        course = Reading(script, load_real_lines(run.lines, script.alphabet) if run.lines else [])
        start = run.start
        if start and start.with_name("alphabet.txt").exists():
            start = transplanted(start, course, run.out)
        fit(course, run.out, run.steps, run.seed, report, start)
        (run.out / "alphabet.txt").write_text(script.alphabet, "utf-8")
        script.typography.cut.save(run.out)
