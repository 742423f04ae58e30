"""The `legalocr` command."""

import json
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import legalocr_plugin
from legalocr_plugin.errors import EngineFault, LegalOcrError, RefusedFile
from legalocr_plugin.settings import Settings

if TYPE_CHECKING:
    from legalocr_plugin.hookspecs import Content, Exporter

app = typer.Typer(
    help="Read court scans, summarise them, and export their words.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Files = Annotated[list[Path], typer.Argument(help="PDFs or images.", readable=False)]
Engine = Annotated[str, typer.Option(help="line, tesseract, or one that a plugin adds.")]
Language = Annotated[
    str, typer.Option("--lang", help="Such as eng or eng+deu. Any but eng goes to Tesseract.")
]
Jobs = Annotated[int, typer.Option(min=1, help="Pages read at once.")]
USUAL = Settings()
USUAL_FORMATS = "pdf,txt,xlsx,summary"


@app.command()
def read(
    files: Files,
    out: Annotated[
        Path | None, typer.Option(help="Write files into this folder instead of printing.")
    ] = None,
    formats: Annotated[
        str,
        typer.Option("--format", help=f"From pdf, txt, xlsx, summary and tsv. With --out: {USUAL_FORMATS}."),
    ] = "",
    engine: Engine = USUAL.engine,
    language: Language = USUAL.language,
    jobs: Jobs = USUAL.jobs,
) -> None:
    """Print the text of each file in reading order, or write it in other formats."""
    chosen = _exporters(formats or (USUAL_FORMATS if out else "txt"))
    if not out and not all(exporter.media_type.startswith("text/") for exporter in chosen):
        raise LegalOcrError("that format cannot be printed. Name a folder with --out.")
    stems = _stems(files, out, chosen) if out else {}

    def export(path: Path) -> "Content":
        content = _read(path, Settings(engine, language, jobs))
        for exporter in chosen:
            exporter.write(content, written := BytesIO())
            if out:
                out.mkdir(parents=True, exist_ok=True)
                (out / f"{stems[path]}{exporter.suffix}").write_bytes(written.getvalue())
            else:
                typer.echo(written.getvalue(), nl=False)
        return content

    _each(files, export)


@app.command()
def summarize(
    files: Annotated[list[Path], typer.Argument(help="PDFs, images or .txt files.", readable=False)],
    words: Annotated[int, typer.Option(min=1, help="The most words in a summary.")] = 250,
    as_json: Annotated[
        bool, typer.Option("--json", help="One JSON object for each file, a line each.")
    ] = False,
    engine: Engine = USUAL.engine,
    language: Language = USUAL.language,
    jobs: Jobs = USUAL.jobs,
) -> None:
    """Print each file's most telling sentences, with their pages."""

    def show(path: Path) -> "Content":
        content = (
            _text_file(path)
            if path.suffix.lower() == ".txt"
            else _read(path, Settings(engine, language, jobs))
        )
        summary = legalocr_plugin.summarize(content.text, words)
        if as_json:
            typer.echo(json.dumps({"file": str(path), **asdict(summary)}))
        elif summary.sentences:
            typer.echo((f"{path}\n{summary}\n" if len(files) > 1 else summary.text).encode(errors="replace"))
        else:
            typer.echo(f"{path}: it has no sentences to summarise.", err=True)
        return content

    _each(files, show)


@app.command()
def inspect(
    file: Annotated[Path, typer.Argument(help="A PDF or an image.", readable=False)],
    out: Annotated[Path, typer.Option(help="The folder for the pictures.")],
    page: Annotated[int, typer.Option(min=1, help="The page to show.")] = 1,
) -> None:
    """Write a picture of each stage in the reading of a page."""
    from legalocr_plugin.stages import write_stages

    try:
        typer.echo("\n".join(map(str, write_stages(file, page, out))))
    except RefusedFile as error:
        raise LegalOcrError(f"{file}: {error}") from error


class Part(StrEnum):
    READER = "reader"
    FINDER = "finder"
    LANGUAGE = "language"


@app.command()
def train(
    part: Annotated[
        Part, typer.Argument(help="The line CNN, the line finder, or the n-grams, words and sentence rules.")
    ],
    text: Annotated[
        list[Path],
        typer.Option(exists=True, dir_okay=False, help="A .txt or .txt.xz file, or a word list. Repeatable."),
    ],
    out: Annotated[
        Path, typer.Option(help="For the model, its plots and its checkpoints. A run goes on from them.")
    ],
    fonts: Annotated[list[Path], typer.Option(help="A folder to search for fonts. Repeatable.")] = [
        Path("/usr/share")
    ],  # noqa: B006
    lines: Annotated[
        Path | None,
        typer.Option(
            exists=True, file_okay=False, help="Real lines for the reader: NAME.png with NAME.gt.txt."
        ),
    ] = None,
    start: Annotated[Path | None, typer.Option(exists=True, help="Keras weights to begin from.")] = None,
    steps: Annotated[int, typer.Option(min=1)] = 20_000,
    seed: int = 1,
    bfloat16: Annotated[
        bool, typer.Option(help="Twice as fast on processors that have it; slower on others.")
    ] = False,
) -> None:
    """Train a part of the English model. Needs the `train` extra."""
    from legalocr_plugin.training.run import Run, train_part

    train_part(part, Run(text, fonts, out, lines, start, steps, seed, bfloat16), typer.echo)


def main() -> None:
    # Pages are the unit of parallel work; pools inside these libraries only add start-up time.
    for variable in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(variable, "1")
    logging.basicConfig(format="legalocr: %(message)s")
    try:
        app()
    except (LegalOcrError, OSError) as error:
        sys.exit(f"legalocr: {error}")


def _each(files: Sequence[Path], job: Callable[[Path], "Content"]) -> None:
    """A file that is refused, or read only in part, costs a line on standard error and the exit status."""
    whole = True
    for path in files:
        try:
            content = job(path)
        except EngineFault:
            raise
        except LegalOcrError as error:
            typer.echo(f"{path}: {error}", err=True)
            whole = False
            continue
        for warning in content.warnings:
            typer.echo(f"{path}: {warning}", err=True)
        whole &= not (content.document and any(page.failure for page in content.document.pages))
    raise typer.Exit(0 if whole else 1)


def _read(path: Path, settings: Settings) -> "Content":
    from legalocr_plugin.review import warnings

    with _progress_bar(path.name) as progress:
        document = legalocr_plugin.read(path, settings, progress)
    return legalocr_plugin.Content(path.stem, document.text, warnings(document), document)


def _text_file(path: Path) -> "Content":
    try:
        return legalocr_plugin.Content(path.stem, path.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise RefusedFile("it is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise RefusedFile(
            f"it cannot be opened ({error.strerror}). Check its name and permissions."
        ) from error


@contextmanager
def _progress_bar(name: str) -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
    )
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(name, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _exporters(names: str) -> list["Exporter"]:
    from legalocr_plugin.plugins import exporters

    offered, wanted = exporters(), [name.strip().lower() for name in names.split(",")]
    if unknown := [name for name in wanted if name not in offered]:
        raise LegalOcrError(f"there is no format called '{unknown[0]}'. Choose from {', '.join(offered)}.")
    return [offered[name] for name in wanted]


def _stems(files: Sequence[Path], out: Path, chosen: Sequence["Exporter"]) -> dict[Path, str]:
    """A name for each file's results that overwrites neither an input nor another's results."""
    taken = {str(path.resolve()).casefold() for path in files}
    stems = {}
    for path in dict.fromkeys(files):
        for number in count(1):
            stem = f"{path.stem}-{number}" if number > 1 else path.stem
            names = {str((out / f"{stem}{exporter.suffix}").resolve()).casefold() for exporter in chosen}
            if not names & taken:
                break
        stems[path] = stem
        taken |= names
    return stems
