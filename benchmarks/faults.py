"""A bad morning on a real Paperless with two workers: a flood of files, a killed worker, Redis restarted.

    faults.py BILEVEL_PAGES [FILES]

It uses the Paperless that the tests use, with LegalOCR installed in its Python.
"""

import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import images, table
from speed import bundle

sys.path[1:1] = [str(Path(__file__).parent.parent / folder) for folder in ("tests", "tests/paperless")]

from instance import Paperless, until

from paper import ORDER, pdf_of, scanned


def outcome(paperless: Paperless, event: str, names: list[str], started: float) -> list[object]:
    def documents() -> list[dict]:
        found = paperless.get("documents/", page_size=1000, fields="original_file_name,notes")["results"]
        return [document for document in found if document["original_file_name"] in names]

    def settled() -> bool:
        time.sleep(2)
        return len(found := documents()) >= len(names) and all(document["notes"] for document in found)

    until(settled, 1800)
    copies = Counter(document["original_file_name"] for document in documents())
    one_note = sum(len(document["notes"]) == 1 for document in documents())
    litter = len(list((paperless.folder / "scratch").glob("legalocr-*")))
    return [
        event,
        len(names),
        len(copies),
        copies.total() - len(copies),
        one_note,
        litter,
        time.monotonic() - started,
    ]


def drop(paperless: Paperless, numbers: range) -> list[str]:
    files = {f"{n}.pdf": pdf_of(scanned(ORDER.replace("2741", str(n)), dpi=150), dpi=150) for n in numbers}
    for name, content in files.items():
        paperless.drop(name, content)
    return list(files)


def restart(paperless: Paperless, *names: str) -> None:
    for name in names:
        paperless.kill(name)
        paperless.start(name)


def events(paperless: Paperless, scans: list[Path], count: int):
    yield outcome(paperless, "Dropped at once", drop(paperless, range(count)), time.monotonic())

    paperless.drop("killed.pdf", bundle(scans, 24, paperless.folder / "24.pdf").read_bytes())
    until(lambda: list((paperless.folder / "scratch").glob("legalocr-*")))
    restart(paperless, "worker", "consumer")  # Paperless takes up what is left in its folder as it starts
    yield outcome(paperless, "Worker killed in mid-document", ["killed.pdf"], time.monotonic())

    names = drop(paperless, range(count, count + 10))
    paperless.stored(names[0])
    restart(paperless, "redis")
    time.sleep(20)
    restart(paperless, "consumer")
    yield outcome(paperless, "Redis killed, its queue lost", names, time.monotonic())

    paperless.drop("long.pdf", bundle(scans, 1000, paperless.folder / "n.pdf").read_bytes())
    yield outcome(paperless, "1,000 pages", ["long.pdf"], time.monotonic())


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        Paperless(Path(folder), "", TASK_WORKERS=2, THREADS_PER_WORKER=2) as instance,
    ):
        header = ["Event", "Files", "Stored", "Doubled", "With one note", "Our files left", "Wall s"]
        table(
            header,
            events(instance, images(Path(sys.argv[1]))[:24], int(sys.argv[2]) if sys.argv[2:] else 200),
        )
