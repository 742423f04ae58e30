"""The command line's speed: against Tesseract, on two threads, in each format, and on a long bundle.

speed.py PAGES        a folder of bilevel scans, at least 24
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import pikepdf
from PIL import Image

from measure import LEGALOCR, images, run, table


def bundle(files: list[Path], pages: int, path: Path) -> Path:
    """A PDF in which every page has its own copy of its scan."""
    first, *rest = (Image.open(file) for file in files[:pages])
    first.save(path, resolution=300, save_all=True, append_images=rest)
    if pages > len(files):
        with ExitStack() as stack:
            long = stack.enter_context(pikepdf.new())
            for _ in range(0, pages, len(files)):
                long.pages.extend(stack.enter_context(pikepdf.open(path)).pages[: pages - len(long.pages)])
            long.save(path := path.with_stem(f"{path.stem}-long"))
    return path


def main() -> None:
    files = images(Path(sys.argv[1]))[:24]
    with TemporaryDirectory() as name:
        folder = Path(name)
        ours = run(LEGALOCR, "read", *files[:20], "--jobs=1")
        theirs = sum(run("tesseract", file, "-").cpu for file in files[:20])
        table(
            ["20 pages", "LegalOCR", "Tesseract", "Ratio"], [["CPU s", ours.cpu, theirs, theirs / ours.cpu]]
        )

        pages = bundle(files, 24, folder / "24.pdf")
        runs = [[run(LEGALOCR, "read", pages, f"--jobs={jobs}") for jobs in (1, 2)] for _ in range(5)]
        one, two = (sorted(costs, key=lambda cost: cost.wall)[2] for costs in zip(*runs, strict=True))
        table(
            ["24 pages", "One thread", "Two threads", "Ratio"],
            [["Wall s, median of 5", one.wall, two.wall, one.wall / two.wall]],
        )

        page = bundle(files, 1, folder / "1.pdf")
        table(
            ["CPU s with --format", "1 page", "24 pages"],
            (
                [
                    kind,
                    *(
                        run(LEGALOCR, "read", path, "--jobs=1", "--format", kind, "--out", folder / "out").cpu
                        for path in (page, pages)
                    ),
                ]
                for kind in ("txt", "tsv", "pdf", "xlsx", "summary")
            ),
        )
        table(
            ["Pages, two threads, four files written", "CPU s", "Wall s", "Peak MB"],
            (
                [
                    count,
                    *run(
                        LEGALOCR,
                        "read",
                        bundle(files, count, folder / "n.pdf"),
                        "--jobs=2",
                        "--out",
                        folder / "out",
                    ),
                ]
                for count in (100, 1000)
            ),
        )


if __name__ == "__main__":
    main()
