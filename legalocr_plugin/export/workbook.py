"""The Excel workbook: the text, every word with its box, frequencies, the summary and a form's fields."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from legalocr_plugin.alignment import AlignedPage, Alignment, Placed
from legalocr_plugin.export.sheets import Doubtful, Paragraph, Row, Table, write_tables
from legalocr_plugin.form_fields import form_fields
from legalocr_plugin.hookspecs import Content
from legalocr_plugin.summary import summarize
from legalocr_plugin.summary.plain import is_common

WORD_COLUMNS = {
    "Page": 9,
    "Line": 9,
    "Word": 28,
    "Confidence %": 17,
    "Left": 9,
    "Top": 9,
    "Right": 9,
    "Bottom": 11,
}
PUNCTUATION_AROUND = re.compile(r"^\W+|[.,;:!?।॥۔،؟\"'”’\]⟧]+$")


def write_workbook(content: Content, out: BinaryIO) -> None:
    summary = list(_summary(content.text))  # first, or its memory would add to that of the words
    pages = [(page.number, _lines(page)) for page in Alignment(content.text, content.pages)]
    tables = [
        Table("Text", _text(pages)),
        Table("Words", _words(pages), WORD_COLUMNS),
        Table("Frequencies", _frequencies(content.text), {"Word": 28, "Count": 10, "Common word": 17}),
        Table("Summary", summary, {"Part": 13, "Page": 9, "Sentence": 110}),
    ]
    if fields := [_field(each.label, each.value, each.page) for each in form_fields(content.text)]:
        tables.append(Table("Fields", fields, {"Page": 9, "Label": 40, "Value": 40}))
    write_tables(tables, out)


def _lines(page: AlignedPage) -> list[list[Placed]]:
    words = iter(page.words)
    return [[next(words) for _ in found] for line in page.text.splitlines() if (found := line.split())]


def _shown(word: Placed) -> str:
    return Doubtful(word.text) if word.doubtful else word.text


def _text(pages: Sequence[tuple[int, list[list[Placed]]]]) -> Iterator[Row]:
    """An empty row parts the pages."""
    for number, lines in pages:
        if number > 1:
            yield []
        yield from (list(map(_shown, line)) for line in lines)


def _words(pages: Sequence[tuple[int, list[list[Placed]]]]) -> Iterator[Row]:
    for page, lines in pages:
        for number, line in enumerate(lines, 1):
            for word in line:
                confidence = word.confidence
                box = map(round, word.read.parts[0].box) if word.read else ()
                # Rounded down, so that a coloured word never shows 90.
                yield [
                    page,
                    number,
                    _shown(word),
                    None if confidence is None else int(1000 * confidence) / 10,
                    *box,
                ]


def _frequencies(text: str) -> Iterator[Row]:
    counts: Counter[str] = Counter()
    for word, count in Counter(text.lower().split()).items():
        counts[_bare(word)] += count
    del counts[""]
    for word, count in sorted(counts.items(), key=lambda pair: (is_common(pair[0]), -pair[1], pair[0])):
        yield [word, count, "yes" if is_common(word) else "no"]


def _bare(word: str) -> str:
    """Without the punctuation around it, but with the bracket that closes `13(1)`."""
    word = PUNCTUATION_AROUND.sub("", word)
    return word if "(" in word else PUNCTUATION_AROUND.sub("", word.rstrip(")"))


def _summary(text: str) -> Iterator[Row]:
    for sentence in summarize(text).sentences:
        yield [
            Paragraph(sentence.role.title()) if sentence.role else None,
            sentence.page,
            Paragraph(sentence.text),
        ]


def _field(label: str, value: str | bool, page: int) -> Row:
    return [page, label, value if isinstance(value, str) else "ticked" if value else "not ticked"]
