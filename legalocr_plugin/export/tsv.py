"""Tesseract's table of pages, blocks, lines and words."""

from collections.abc import Iterator, Sequence

from legalocr_plugin.document import Document, Page
from legalocr_plugin.geometry import Box

HEADER = "level page_num block_num par_num line_num word_num left top width height conf text"


def tsv(document: Document) -> str:
    rows: list[Sequence[object]] = [HEADER.split(), *(row for page in document.pages for row in _rows(page))]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def _rows(page: Page) -> Iterator[list[object]]:
    def row(place: tuple[int, ...], box: Box, confidence: object = -1, text: str = "") -> list[object]:
        limits = page.width, page.height, page.width, page.height
        left, top, right, bottom = (
            min(max(round(edge), 0), limit) for edge, limit in zip(box, limits, strict=True)
        )
        numbers = (page.number, *place, 0, 0, 0, 0)[:5]
        return [1 + len(place), *numbers, left, top, right - left, bottom - top, confidence, text]

    yield row((), Box(0, 0, page.width, page.height))
    for b, block in enumerate(page.blocks, 1):
        box = Box.around(line.box for line in block.lines)
        yield from (row((b,), box), row((b, 1), box))
        for n, line in enumerate(block.lines, 1):
            yield row((b, 1, n), line.box)
            for w, word in enumerate(line.words, 1):
                yield row((b, 1, n, w), word.box, f"{100 * word.confidence:.2f}", word.text)
