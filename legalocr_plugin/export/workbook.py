"""The Excel workbook: a row for each line, and a cell for each word."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from legalocr_plugin.document import PAGE_BREAK

# Excel's limits. What does not fit goes on in the next cell, row or sheet.
MOST_CHARACTERS, MOST_COLUMNS, MOST_ROWS = 32_767, 16_384, 1_048_576
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
COLUMN_WIDTH = 13


def write_workbook(text: str, out: BinaryIO) -> None:
    workbook = Workbook(write_only=True)
    rows = _rows(text)
    for first in chain([next(rows, [])], rows):
        count = len(workbook.worksheets)
        sheet = workbook.create_sheet(f"Text {count + 1}" if count else "Text")
        sheet.sheet_format.defaultColWidth = COLUMN_WIDTH
        for words in chain([first], islice(rows, MOST_ROWS - 1)):
            sheet.append([_cell(sheet, word) for word in words])
    workbook.save(out)


def _rows(text: str) -> Iterator[list[str]]:
    """An empty row parts the pages."""
    for number, page in enumerate(text.split(PAGE_BREAK)):
        if number:
            yield []
        for line in page.splitlines():
            words = re.findall(
                rf"\S{{1,{MOST_CHARACTERS}}}", NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", line)
            )
            yield from (words[start : start + MOST_COLUMNS] for start in range(0, len(words), MOST_COLUMNS))


def _cell(sheet: Any, word: str) -> object:
    if word[0] not in "=#":  # the two kinds of string that openpyxl takes for a formula or an error
        return word
    cell = WriteOnlyCell(sheet, word)
    cell.data_type = "s"
    cell.quotePrefix = True
    return cell
