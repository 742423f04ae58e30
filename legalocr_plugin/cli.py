"""The `legalocr` command."""

import json
import logging
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import legalocr_plugin
from legalocr_plugin.errors import EngineFault, LegalOcrError, RefusedFile
from legalocr_plugin.settings import Settings

if TYPE_CHECKING:
    from legalocr_plugin.hookspecs import Content, Exporter

USUAL_FORMATS = "pdf,txt,xlsx,summary"
ANY_PATH = click.Path(path_type=Path, readable=False)  # a file that will not open must not stop the rest
FOLDER = click.Path(path_type=Path, file_okay=False)
EXISTING = click.Path(path_type=Path, exists=True)
POSITIVE = click.IntRange(min=1)


@click.group(context_settings={"show_default": True})
@click.version_option(legalocr_plugin.__version__)
def app() -> None:
    """Read court scans, summarise them, and export their words."""


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.argument("files", nargs=-1, required=True, type=ANY_PATH),
        click.option("--jobs", default=Settings.jobs, type=POSITIVE, help="Pages read at once."),
        click.option("--lang", "language", default=Settings.language, help="Any but eng goes to Tesseract."),
        click.option("--engine", default=Settings.engine, help="line, tesseract, or a plugin's."),
    ):
        command = option(command)
    return command


@app.command()
@click.option("--out", type=FOLDER, help=f"Write files into this folder: {USUAL_FORMATS}.")
@click.option("--format", "formats", help="Any of pdf,txt,xlsx,summary,tsv.")
@_reading_options
def read(files: Sequence[Path], out: Path | None, formats: str | None, **settings: Any) -> None:
    """Print the text of PDFs or images in reading order, or write it in other formats."""
    chosen = _exporters(formats or (USUAL_FORMATS if out else "txt"))
    if not out and not all(exporter.media_type.startswith("text/") for exporter in chosen):
        raise LegalOcrError("that format cannot be printed. Name a folder with --out.")
    stems = _stems(files, out, chosen) if out else {}

    def export(path: Path) -> "Content":
        content = _read(path, Settings(**settings))
        for exporter in chosen:
            exporter.write(content, written := BytesIO())
            if out:
                out.mkdir(parents=True, exist_ok=True)
                (out / f"{stems[path]}{exporter.suffix}").write_bytes(written.getvalue())
            else:
                click.echo(written.getvalue(), nl=False)
        return content

    _each(files, export)


@app.command()
@click.option("--words", default=250, type=POSITIVE, help="The most words in a summary.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each file, a line each.")
@_reading_options
def summarize(files: Sequence[Path], words: int, as_json: bool, **settings: Any) -> None:
    """Print the most telling sentences of PDFs, images or .txt files, with their pages."""

    def show(path: Path) -> "Content":
        content = _text_file(path) if path.suffix.lower() == ".txt" else _read(path, Settings(**settings))
        summary = legalocr_plugin.summarize(content.text, words)
        if as_json:
            click.echo(json.dumps({"file": str(path), **asdict(summary)}))
        elif summary.sentences:
            click.echo((f"{path}\n{summary}\n" if len(files) > 1 else summary.text).encode(errors="replace"))
        else:
            click.echo(f"{path}: it has no sentences to summarise.", err=True)
        return content

    _each(files, show)


@app.command()
@click.argument("file", type=ANY_PATH)
@click.option("--out", required=True, type=FOLDER, help="The folder for the pictures.")
@click.option("--page", default=1, type=POSITIVE)
def inspect(file: Path, out: Path, page: int) -> None:
    """Write a picture of each stage in the reading of a page."""
    from legalocr_plugin.stages import write_stages

    try:
        click.echo("\n".join(map(str, write_stages(file, page, out))))
    except RefusedFile as error:
        raise LegalOcrError(f"{file}: {error}") from error


@app.command()
@click.argument("part", type=click.Choice(["reader", "finder", "language"]))
@click.option("--text", "texts", multiple=True, required=True, type=EXISTING, help=".txt or .txt.xz.")
@click.option("--fonts", multiple=True, default=["/usr/share"], type=EXISTING, help="A folder to search.")
@click.option("--lines", type=EXISTING, help="Real lines for the reader: NAME.png with NAME.gt.txt.")
@click.option("--out", required=True, type=FOLDER, help="A run goes on from the checkpoints here.")
@click.option("--start", type=EXISTING, help="Keras weights to begin from.")
@click.option("--steps", default=20_000, type=POSITIVE)
@click.option("--seed", default=1)
@click.option("--bfloat16", is_flag=True, help="Faster on processors that have it; slower on others.")
def train(part: str, **options: Any) -> None:
    """Train the line CNN, the line finder, or the n-grams, words and sentence rules."""
    from legalocr_plugin.training.run import Run, train_part

    train_part(part, Run(**options), click.echo)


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
            click.echo(f"{path}: {error}", err=True)
            whole = False
            continue
        for warning in content.warnings:
            click.echo(f"{path}: {warning}", err=True)
        whole &= not (content.document and any(page.failure for page in content.document.pages))
    sys.exit(0 if whole else 1)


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
