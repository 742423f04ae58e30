"""The way from a file to a Document. Pages stream: each thread holds one image at a time."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cache
from os import PathLike
from pathlib import Path
from threading import Semaphore

import cv2

from legalocr_plugin.assemble import assemble
from legalocr_plugin.document import Document, Page, Reading
from legalocr_plugin.errors import EngineFault, LegalOcrError, RefusedFile
from legalocr_plugin.intake import open_source
from legalocr_plugin.intake.sheet import Sheet, Source
from legalocr_plugin.network import Network
from legalocr_plugin.pixels import Grey
from legalocr_plugin.plugins import plugin_manager
from legalocr_plugin.settings import ENGINES, Mode, Settings

log = logging.getLogger(__name__)

Progress = Callable[[int, int], None]  # pages done, pages in all
TIME_RAN_OUT = "time ran out. Split the file, or allow more time."
LONG_BUNDLE = 100  # pages; its archive and its workbook need the room that reading took
BLANK_SIZE = 2550, 3300  # of a page that did not even open


def read(
    path: str | PathLike[str], settings: Settings = Settings(), progress: Progress | None = None
) -> Document:
    """Read a PDF or an image. A page that fails is there all the same, with its `failure`."""
    deadline = time.monotonic() + (math.inf if settings.seconds is None else settings.seconds)
    plugin_manager()  # once, before the threads race for it
    with closing(open_source(Path(path), settings)) as source:
        pool, pages = ThreadPoolExecutor(settings.jobs), []
        try:
            for page in pool.map(lambda index: _page(source, index, settings, deadline), range(len(source))):
                pages.append(page)
                if progress:
                    progress(len(pages), len(source))
        finally:
            pool.shutdown(cancel_futures=True)
    if len(pages) >= LONG_BUNDLE:
        Network.rest()
    if all(page.failure for page in pages):
        raise RefusedFile(f"no page could be read, because {pages[0].failure}")
    return Document(tuple(pages), Path(path))


def page_image(path: Path, number: int) -> Grey:
    """One page as a picture, whatever digital text it has."""
    with closing(open_source(path, Settings(mode=Mode.FORCE))) as source:
        if number > len(source):
            raise RefusedFile(f"it has no page {number}; the last is {len(source)}.")
        image = source.sheet(number - 1, pictures=True).image
    assert image is not None
    return image


def _page(source: Source, index: int, settings: Settings, deadline: float) -> Page:
    # A page that there is no time to read is still opened, for its digital text and what it conceals.
    late = index > 0 and time.monotonic() > deadline
    pictures = not late and settings.mode is not Mode.OFF and index < (settings.pages or math.inf)
    sheet = Sheet(*BLANK_SIZE)
    try:
        with _slots(settings.jobs):
            sheet = source.sheet(index, pictures)
            return assemble(index + 1, sheet, _reading(sheet, settings), TIME_RAN_OUT if late else "")
    except (EngineFault, MemoryError, ImportError):
        raise
    except Exception as error:
        if getattr(error, "code", None) == cv2.Error.StsNoMem:
            raise MemoryError(error) from error
        log.debug("Page %d failed", index + 1, exc_info=True)
        cause = (
            str(error)
            if isinstance(error, LegalOcrError)
            else f"it is damaged or unusual ({error}). Scan it again."
        )
        return assemble(index + 1, sheet, None, cause)


@cache
def _slots(jobs: int) -> Semaphore:
    """Files that are read at the same time share the cores, and the memory for page images."""
    return Semaphore(jobs)


def _reading(sheet: Sheet, settings: Settings) -> Reading | None:
    if sheet.image is None:
        return None
    reading: Reading | None = plugin_manager().hook.legalocr_read_page(image=sheet.image, settings=settings)
    if reading is None:
        raise EngineFault(f"there is no engine called {settings.engine}. Choose from {', '.join(ENGINES)}.")
    return reading
