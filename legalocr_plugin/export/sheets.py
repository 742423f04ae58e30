"""Tables as the sheets of an Excel workbook, in which every string stays text.

openpyxl makes the workbook with its styles, headers and filters. The rows are then streamed into its
sheets as XML, since its own cells cost ten times as much, and a long bundle has millions.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from typing import Any, BinaryIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

# Excel's limits. What does not fit goes on in the next cell, row or sheet.
MOST_CHARACTERS, MOST_COLUMNS, MOST_ROWS = 32_767, 16_384, 1_048_576
NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
EXCELS_ESCAPE = re.compile(r"(?<=_)(?=x[0-9A-Fa-f]{4}_)")
USUAL_WIDTH = 13


class Doubtful(str):
    """Shown in amber."""


class Paragraph(str):
    """Wrapped in its cell."""


Row = Sequence[str | float | None]


@dataclass(frozen=True)
class Table:
    name: str
    rows: Iterable[Row]
    columns: Mapping[str, int] = field(default_factory=dict)  # headers and widths; with none, no header row


def write_tables(tables: Iterable[Table], out: BinaryIO) -> None:
    workbook, bodies = Workbook(), []
    styles = _styles(workbook.active)
    workbook.remove(workbook.active)
    for table in tables:
        rows, room = list(_rows(table.rows, styles)), MOST_ROWS - bool(table.columns)
        for part, first in enumerate(range(0, len(rows) or 1, room), 1):
            sheet = workbook.create_sheet(f"{table.name} {part}" if part > 1 else table.name)
            bodies.append(rows[first : first + room])
            _head(sheet, table.columns, len(bodies[-1]))
    workbook.save(skeleton := BytesIO())
    filled = {sheet.path[1:]: body for sheet, body in zip(workbook.worksheets, bodies, strict=True)}
    with ZipFile(skeleton) as source, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            with target.open(name, "w") as member:
                member.writelines(
                    _with_rows(source.read(name), filled[name]) if name in filled else [source.read(name)]
                )


def _styles(sheet: Any) -> dict[type, int]:
    """The text format keeps `007` as it is also when a clerk edits the cell."""
    cells = {kind: Cell(sheet) for kind in (str, Doubtful, Paragraph)}
    for cell in cells.values():
        cell.number_format = "@"
    cells[Doubtful].fill = PatternFill("solid", fgColor="FFFFE699")
    cells[Paragraph].alignment = Alignment(wrap_text=True, vertical="top")
    return {kind: cell.style_id for kind, cell in cells.items()}


def _head(sheet: Any, columns: Mapping[str, int], rows: int) -> None:
    sheet.sheet_format.defaultColWidth = USUAL_WIDTH
    for at, (header, width) in enumerate(columns.items(), 1):
        cell = sheet.cell(1, at, header)
        cell.font, cell.fill = (
            Font(name="Calibri", size=11, bold=True),
            PatternFill("solid", fgColor="FFE2EFDA"),
        )
        sheet.column_dimensions[cell.column_letter].width = width
    if columns:
        sheet.freeze_panes, sheet.print_title_rows = "A2", "1:1"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{rows + 1}"


def _rows(rows: Iterable[Row], styles: Mapping[type, int]) -> Iterator[str]:
    """The XML of each row's cells."""

    @lru_cache(maxsize=100_000, typed=True)
    def cells(value: str | float | None) -> tuple[str, ...]:
        if not isinstance(value, str):
            return ("<c/>" if value is None else f"<c><v>{value}</v></c>",)
        pieces = (value[at : at + MOST_CHARACTERS] for at in range(0, len(value) or 1, MOST_CHARACTERS))
        return tuple(
            f'<c s="{styles.get(type(value), styles[str])}" t="inlineStr"><is>{_text(piece)}</is></c>'
            for piece in pieces
        )

    for row in rows:
        made = [cell for value in row for cell in cells(value)]
        for first in range(0, len(made) or 1, MOST_COLUMNS):
            yield "".join(made[first : first + MOST_COLUMNS])


def _text(value: str) -> str:
    """Excel would turn `_x0041_` into `A`, unless it stands in two runs."""
    runs = [
        f"<t>{escape(run)}</t>"
        for run in EXCELS_ESCAPE.split(NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", value))
    ]
    return runs[0] if len(runs) == 1 else "".join(f"<r>{run}</r>" for run in runs)


def _with_rows(sheet: bytes, rows: Sequence[str]) -> Iterator[bytes]:
    sheet = re.sub(rb"<dimension [^>]*>", b"", re.sub(rb"<sheetData ?/>", b"<sheetData></sheetData>", sheet))
    before, closing, after = sheet.partition(b"</sheetData>")
    first = 1 + before.count(b"<row ")
    yield before
    for start in range(0, len(rows), 1000):
        numbered = enumerate(rows[start : start + 1000], first + start)
        yield "".join(f'<row r="{number}">{cells}</row>' for number, cells in numbered).encode()
    yield closing + after
