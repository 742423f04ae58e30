"""Take the command line's files through a job, several at once, showing progress and refusals."""

import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import click

import legalocr_plugin
from legalocr_plugin.errors import EngineFault, LegalOcrError
from legalocr_plugin.files import text_in
from legalocr_plugin.hookspecs import Content
from legalocr_plugin.review import warnings
from legalocr_plugin.settings import Settings

Progress = Callable[[Path, int, int], None]  # a file, its pages done, and its pages in all


def run(
    files: Sequence[Path], settings: Settings, job: Callable[[Path, Content], bytes], texts: bool = False
) -> bool:
    """Print what `job` makes of each file, and say whether all were read whole. `texts` admits .txt files."""
    ended, whole = Event(), True

    def content_of(path: Path) -> Content:
        if texts and path.suffix.lower() == ".txt":
            return Content(path.stem, text_in(path))

        def progress(done: int, total: int) -> None:
            if ended.is_set():
                raise CancelledError
            show(path, done, total)

        document = legalocr_plugin.read(path, settings, progress)
        return Content(path.stem, document.text, warnings(document), document, document.pages)

    pool = ThreadPoolExecutor(settings.jobs)
    try:
        with _progress_bars() as (show, echo):
            waiting = [(path, pool.submit(content_of, path)) for path in files][::-1]
            while waiting:
                path, future = waiting.pop()
                try:
                    content = future.result()
                    output, notes = job(path, content), content.warnings
                    whole &= not (content.document and any(page.failure for page in content.document.pages))
                except EngineFault:
                    raise
                except LegalOcrError as error:
                    output, notes, whole = b"", (str(error),), False
                echo(output, [f"{path}: {note}" for note in notes])
    finally:
        ended.set()
        pool.shutdown(cancel_futures=True)
    return whole


def _echo(output: bytes, notes: list[str]) -> None:
    click.echo(output, nl=False)
    for note in notes:
        click.echo(note, err=True)


@contextmanager
def _progress_bars() -> Iterator[tuple[Progress, Callable[[bytes, list[str]], None]]]:
    """A bar for each file that is being read, and a way to print that does not tear them."""
    if not sys.stderr.isatty():
        yield lambda *_: None, _echo
        return
    from rich import console, progress

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    name = progress.TextColumn("{task.description}", markup=False)
    tasks: dict[Path, progress.TaskID] = {}
    bars = progress.Progress(
        name,
        *columns,
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )

    def show(path: Path, done: int, total: int) -> None:
        if path not in tasks:
            tasks[path] = bars.add_task(path.name, total=total, completed=done)
        bars.update(tasks[path], completed=done, visible=done < total)

    def echo(output: bytes, notes: list[str]) -> None:
        bars.stop()
        _echo(output, notes)
        bars.start()

    with bars:
        yield show, echo
