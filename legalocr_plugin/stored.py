"""A reading in a file, from which one page can be taken without the rest."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from legalocr_plugin.document import Block, Join, Layer, Line, Page, Word
from legalocr_plugin.files import written_whole
from legalocr_plugin.geometry import Box

FORMAT = 1
JOINS = {join.value: join for join in Join}


class StoredReading(Sequence[Page]):
    def __init__(self, content: bytes) -> None:
        self._file = ZipFile(BytesIO(content))
        head = json.loads(self._file.comment)
        if head["format"] != FORMAT or self._file.testzip():
            raise ValueError("another format, or damaged")
        self.reader: str = head["reader"]  # the engine and the model
        self.read: str = head["read"]  # the fingerprint of its text

    @classmethod
    def open(cls, path: Path) -> "StoredReading | None":
        """None if the file is missing or damaged, or is another version's."""
        try:
            return cls(path.read_bytes())
        except (OSError, BadZipFile, zlib.error, ValueError, KeyError, EOFError, NotImplementedError):
            return None

    def __len__(self) -> int:
        return len(self._file.filelist)

    def __getitem__(self, index: int) -> Page:  # type: ignore[override]
        return _page(*json.loads(self._file.read(self._file.filelist[index])))

    def save(self, path: Path, changed: Mapping[int, Page]) -> None:
        """With these pages, by index, in the place of its own."""
        pages = (
            _packed(changed[at]) if at in changed else self._file.read(str(at)) for at in range(len(self))
        )
        _write(path, pages, self._file.comment)


def store(path: Path, pages: Iterable[Page], reader: str, read: str) -> None:
    _write(path, map(_packed, pages), json.dumps({"format": FORMAT, "reader": reader, "read": read}).encode())


def _write(path: Path, pages: Iterable[bytes], head: bytes) -> None:
    with written_whole(path) as out, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as file:
        file.comment = head
        for at, page in enumerate(pages):
            file.writestr(str(at), page)


def _packed(page: Page) -> bytes:
    def word(each: Word) -> list[object]:
        box, chance = list(map(round, each.box)), round(each.confidence, 3)
        return [each.text, box, chance, each.digital, each.join, *[True] * each.boxed]

    blocks = [
        [[list(map(word, line.words)), round(line.height, 1), round(line.angle, 2)] for line in block.lines]
        for block in page.blocks
    ]
    unread = [list(map(round, box)) for box in page.unread]
    values = [
        page.number,
        page.width,
        page.height,
        blocks,
        unread,
        page.layer,
        page.concealed,
        page.failure,
        page.lacks,
    ]
    return json.dumps(values, separators=(",", ":")).encode()


def _page(number: int, width: int, height: int, blocks: Any, unread: Any, layer: str, *rest: Any) -> Page:
    def line(words: Any, height: float, angle: float) -> Line:
        made = [
            Word(text, Box(*box), chance, digital, JOINS[join], *boxed)
            for text, box, chance, digital, join, *boxed in words
        ]
        return Line(tuple(made), height, angle)

    made = tuple(Block(tuple(line(*each) for each in lines)) for lines in blocks)
    return Page(number, width, height, made, tuple(Box(*box) for box in unread), Layer(layer), *rest)
