"""Paperless's parse step, with archive and thumbnail: LegalOCR against the stock parser, on one thread.

    parse_step.py BILEVEL_PAGES GREY_OR_COLOUR_JPEGS

Run it with Paperless's Python from Paperless's src folder, with its settings in the environment.
Each parse runs in a fresh child of a process that has loaded what a worker loads, as a task does.
"""

import logging
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from PIL import Image

from measure import images, table
from speed import bundle


def cpu_seconds(parser_class: type, path: Path) -> float:
    if not (child := os.fork()):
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
    return usage.ru_utime + usage.ru_stime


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
            (case, *(cpu_seconds(parser, path) for parser in (LegalOcrParser, RasterisedDocumentParser)))
            for case, path in cases.items()
        )
        table(
            ["CPU s", "LegalOCR", "Stock", "Ratio"],
            ([case, ours, stock, stock / ours] for case, ours, stock in costs),
        )


if __name__ == "__main__":
    main()
