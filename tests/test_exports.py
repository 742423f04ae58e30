import csv
from io import BytesIO

from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from legalocr_plugin import read
from legalocr_plugin.export import workbook
from legalocr_plugin.export.tsv import tsv
from paper import ORDER, printed


def sheets(text):
    workbook.write_workbook(text, out := BytesIO())
    return load_workbook(out).worksheets


def values(sheet):
    return [[value for value in row if value is not None] for row in sheet.values]


def test_a_row_for_each_line_and_an_empty_one_between_pages():
    (sheet,) = sheets("In the High Court\n\nAppeal 12\n\fDismissed.")
    assert values(sheet) == [["In", "the", "High", "Court"], ["Appeal", "12"], [], ["Dismissed."]]


@given(st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), min_size=1))
@example(["=SUM(A1:A9)", "+91", "@registry", "-5", "007", "1-2", "3/4", "#N/A", "TRUE", "=", "<b>&amp;"])
def test_every_word_stays_text(words):
    (row,) = sheets(" ".join(words))[0].rows
    assert [(cell.value, cell.data_type) for cell in row] == [(word, "s") for word in words]


def test_control_characters_do_not_break_the_file():
    assert values(sheets("a\x00b \x07")[0]) == [["a\ufffdb", "\ufffd"]]


def test_what_exceeds_excels_limits_goes_on(monkeypatch):
    for limit, value in (("MOST_CHARACTERS", 4), ("MOST_COLUMNS", 2), ("MOST_ROWS", 2)):
        monkeypatch.setattr(workbook, limit, value)
    assert [values(sheet) for sheet in sheets("abcdef g\nh")] == [[["abcd", "ef"], ["g"]], [["h"]]]


def test_an_empty_document_is_an_empty_sheet():
    assert [values(sheet) for sheet in sheets("")] == [[]]


def test_tsv_has_tesseracts_columns_and_the_images_pixels(file):
    rows = list(csv.DictReader(tsv(read(file("page.png", printed()))).splitlines(), delimiter="\t"))
    words = [row for row in rows if row["level"] == "5"]
    assert (rows[0]["width"], rows[0]["height"]) == ("1700", "2200")
    assert " ".join(word["text"] for word in words) == ORDER
    assert abs(int(words[0]["left"]) - 200) <= 4
    assert all(50 < float(word["conf"]) <= 100 for word in words)
