"""Paperless's parse step, with archive and thumbnail: LegalOCR against the stock parser.

    parse_step.py BILEVEL_PAGES GREY_OR_COLOUR_JPEGS

Run it with Paperless's Python from Paperless's src folder, with its settings in the environment.
Each parse runs in a fresh child of a process that has loaded what a worker loads, as a task does.
"""

import logging
import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import django
from django.conf import settings
from PIL import Image

from measure import Cost, images, table
from speed import bundle


def cost(parser_class: type, path: Path, threads: int = 1) -> Cost:
    started = time.perf_counter()
    if not (child := os.fork()):
        settings.THREADS_PER_WORKER = threads
        with parser_class() as parser:
            parser.parse(path, "application/pdf")
            complete = (
                parser.get_thumbnail(path, "application/pdf").exists()
                and parser.get_archive_path()
                and parser.get_text()
            )
        os._exit(not complete)
    _, status, usage = os.wait4(child, 0)
    if status:
        raise SystemExit(f"{parser_class.name} failed on {path.name}")
    return Cost.of(usage, started)


def main() -> None:
    sys.path.insert(0, "")
    os.environ |= {"DJANGO_SETTINGS_MODULE": "paperless.settings", "PAPERLESS_THREADS_PER_WORKER": "1"}
    django.setup()
    logging.disable()
    from celery.signals import worker_init
    from paperless.parsers.tesseract import RasterisedDocumentParser

    from legalocr_paperless.parser import LegalOcrParser

    worker_init.send(sender=None)
    with TemporaryDirectory() as name:
        folder, scans = Path(name), images(Path(sys.argv[1]))
        first, *rest = (Image.open(file).convert("RGB") for file in images(Path(sys.argv[2]))[:8])
        first.save(folder / "colour.pdf", resolution=300, save_all=True, append_images=rest)
        cases = {
            "24 bilevel pages": bundle(scans, 24, folder / "24.pdf"),
            "8 colour JPEG pages": folder / "colour.pdf",
            "1 bilevel page": bundle(scans, 1, folder / "1.pdf"),
        }
        costs = (
            (case, *(cost(parser, path).cpu for parser in (LegalOcrParser, RasterisedDocumentParser)))
            for case, path in cases.items()
        )
        table(
            ["CPU s", "LegalOCR", "Stock", "Ratio"],
            ([case, ours, stock, stock / ours] for case, ours, stock in costs),
        )
        runs = [[cost(LegalOcrParser, folder / "24.pdf", n).wall for n in (1, 2)] for _ in range(5)]
        one, two = map(median, zip(*runs, strict=True))
        table(
            ["24 pages", "One thread", "Two threads", "Ratio"], [["Wall s, median of 5", one, two, one / two]]
        )


if __name__ == "__main__":
    main()
