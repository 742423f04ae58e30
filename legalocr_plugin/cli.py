"""The `legalocr` command."""

import gc
import json
import logging
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import asdict
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import legalocr_plugin
from legalocr_plugin.errors import LegalOcrError, naming
from legalocr_plugin.files import text_in, written_whole
from legalocr_plugin.options import ANY_PATH, EXISTING, FOLDER, POSITIVE
from legalocr_plugin.settings import Settings
from legalocr_plugin.training.commands import train

if TYPE_CHECKING:
    from legalocr_plugin.hookspecs import Content, Exporter

USUAL_FORMATS = "txt,xlsx,summary,pdf"  # the one that a damaged file can fail comes last
TYPEWRITER = click.option("--typewriter", type=EXISTING, help="Read with the templates that `teach` wrote.")


@click.group(context_settings={"show_default": True})
@click.version_option(legalocr_plugin.__version__)
def app() -> None:
    """Read court scans, summarise them, and export their words."""


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.argument("files", nargs=-1, required=True, type=ANY_PATH),
        click.option("--jobs", default=Settings.jobs, type=POSITIVE, help="Pages read at once."),
        click.option(
            "--lang", "language", default=Settings.language, help="Tesseract's codes, as in eng+ben."
        ),
        click.option("--engine", default=Settings.engine, help="line, glyph, tesseract, or a plugin's."),
        TYPEWRITER,
    ):
        command = option(command)
    return command


@app.command()
@click.option("--out", type=FOLDER, help=f"Write files into this folder: {USUAL_FORMATS}.")
@click.option("--format", "formats", help="Any of pdf,txt,xlsx,summary,tsv,docx.")
@_reading_options
def read(files: Sequence[Path], out: Path | None, formats: str | None, **settings: Any) -> None:
    """Print the text of PDFs or images in reading order, or write it in other formats."""
    from legalocr_plugin import batch

    chosen = _exporters(formats or (USUAL_FORMATS if out else "txt"))
    if not out and not all(exporter.media_type.startswith("text/") for exporter in chosen):
        raise LegalOcrError("that format cannot be printed. Name a folder with --out.")
    stems = _stems(files, out, chosen) if out else {}

    def export(path: Path, content: "Content") -> bytes:
        printed = BytesIO()
        for exporter in chosen:
            if out:
                with written_whole(out / f"{stems[path]}{exporter.suffix}") as file:
                    exporter.write(content, file)
            else:
                exporter.write(content, printed)
        return printed.getvalue()

    sys.exit(not batch.run(files, Settings(**settings), export))


@app.command()
@click.option("--words", default=250, type=POSITIVE, help="The most words in a summary.")
@click.option("--method", default="weighted", type=click.Choice(["weighted", "plain"]))
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each file, a line each.")
@_reading_options
def summarize(files: Sequence[Path], words: int, method: str, as_json: bool, **settings: Any) -> None:
    """Print the most telling sentences of PDFs, images or .txt files, with their pages."""

    from legalocr_plugin import batch

    def summary_of(path: Path, content: "Content") -> bytes:
        summary = legalocr_plugin.summarize(content.text, words, method)
        if as_json:
            return f"{json.dumps({'file': str(path), **asdict(summary)})}\n".encode()
        text = summary.text or "(no sentences to summarise)"
        return (f"{path}\n{text}\n\n" if len(files) > 1 else f"{text}\n").encode(errors="replace")

    sys.exit(not batch.run(files, Settings(**settings), summary_of, texts=True))


@app.command()
@click.argument("file", type=ANY_PATH)
@click.option("--out", required=True, type=FOLDER, help="The folder for the pictures.")
@click.option("--page", default=1, type=POSITIVE)
@click.option("--engine", default=Settings.engine, type=click.Choice(["line", "glyph"]))
@TYPEWRITER
def inspect(file: Path, out: Path, page: int, **settings: Any) -> None:
    """Write a picture of each stage in the reading of a page."""
    from legalocr_plugin.pipeline import page_image
    from legalocr_plugin.stages import write_stages

    with naming(file):
        click.echo("\n".join(map(str, write_stages(page_image(file, page), out, Settings(**settings)))))


@app.command()
@click.argument("file", type=ANY_PATH)
@click.argument("transcription", type=ANY_PATH)
@click.option(
    "--out", required=True, type=click.Path(path_type=Path, dir_okay=False), help="For --typewriter."
)
@click.option("--page", default=1, type=POSITIVE)
@click.option(
    "--match", default="correlation", type=click.Choice(["correlation", "fringe-linear", "fringe-nonlinear"])
)
def teach(file: Path, transcription: Path, out: Path, page: int, match: str) -> None:
    """Learn a typewriter's letters from one page and a text file of what it says."""
    from legalocr_plugin.pipeline import page_image
    from legalocr_plugin.recognize.teach import learn

    with naming(transcription):
        text = text_in(transcription)
    with naming(file):
        typewriter = learn(page_image(file, page), text, match)
    typewriter.save(out)
    click.echo(f"{out} has {len(typewriter.letters)} templates of: {typewriter.alphabet}")


app.add_command(train)


def main() -> None:
    # Pages are the unit of parallel work; pools inside these libraries only add start-up time.
    for variable in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(variable, "1")
    gc.set_threshold(20_000)  # words make many small objects, and no cycles
    warnings.filterwarnings("ignore", module="PIL")  # its remarks on odd files; real faults are errors
    logging.basicConfig(format="legalocr: %(message)s")
    logging.getLogger("legalocr_plugin").setLevel(logging.INFO)
    try:
        app()
    except (LegalOcrError, OSError) as error:
        sys.exit(f"legalocr: {error}")
    except MemoryError:
        sys.exit("legalocr: the machine ran out of memory. Try --jobs 1.")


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
