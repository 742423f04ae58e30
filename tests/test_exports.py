import csv
import subprocess
from io import BytesIO

import docx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from legalocr_plugin import Content, read
from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.export import sheets
from legalocr_plugin.export.tsv import tsv
from legalocr_plugin.export.word_file import write_word_file
from legalocr_plugin.export.workbook import write_workbook
from legalocr_plugin.form_mapping import mapped_fields
from needs import program
from paper import ORDER, printed
from readings import page_of

AWKWARD = [
    "=SUM(A1:A9)",
    "+91",
    "@registry",
    "-5",
    "007",
    "1-2",
    "3/4",
    "#N/A",
    "TRUE",
    "=",
    "<b>&amp;",
    "_x0041_",
]
FORM = "1. Name of applicant: ⟦RAVI KUMAR⟧\nLegal aid ☒\n\fPin: ⟦007⟧\nPin: ⟦008⟧"


def saved(text, pages=(), write=write_workbook):
    write(Content("title", text, pages=pages), out := BytesIO())
    return out


def workbook(text, pages=()):
    return load_workbook(saved(text, pages))


def values(sheet):
    return [[value for value in row if value is not None] for row in sheet.values]


def test_a_row_for_each_line_and_an_empty_one_between_pages():
    sheet = workbook("In the High Court\n\nAppeal 12\n\fDismissed.").active
    assert values(sheet) == [["In", "the", "High", "Court"], ["Appeal", "12"], [], ["Dismissed."]]


def test_words_have_their_place_and_follow_corrections():
    pages = [page_of("Witness Marisol\nwas hcard? today", 1), page_of("in camera?", 2)]
    book = workbook("Witness [withheld]\nwas heard\n\fin open camera", pages)

    assert list(book["Words"].values)[1:] == [
        (1, 1, "Witness", 100, 0, 0, 90, 20),
        (1, 1, "[withheld]", None, 100, 0, 190, 20),
        (1, 2, "was", 100, 0, 30, 90, 50),
        (1, 2, "heard", None, 100, 30, 190, 50),
        (2, 1, "in", 100, 0, 0, 90, 20),
        (2, 1, "open", None, None, None, None, None),
        (2, 1, "camera", 50, 100, 0, 190, 20),
    ]
    cells = [cell for sheet in book for row in sheet.rows for cell in row if cell.row > 1]
    assert [cell.value for cell in cells if cell.fill.fill_type] == ["camera", "camera"]
    assert "marisol" not in str([values(sheet) for sheet in book]).lower()
    assert (book["Words"].freeze_panes, book["Words"].auto_filter.ref) == ("A2", "A1:H8")


def test_frequencies_and_summary():
    book = workbook(f"{ORDER} The appeal is allowed.\n\n(Appeal), appeal; 13(1).")
    counts = {word: count for word, count, _ in values(book["Frequencies"])}
    assert (counts["appeal"], counts["13(1)"]) == (ORDER.lower().count("appeal") + 3, 1)
    assert "Outcome" in [row[0] for row in values(book["Summary"])]
    assert book.sheetnames == ["Text", "Words", "Frequencies", "Summary"]


def test_a_forms_fields_have_a_sheet_and_can_be_mapped():
    assert values(workbook(FORM)["Fields"])[1:4] == [
        [1, "Name of applicant", "RAVI KUMAR"],
        [1, "Legal aid", "ticked"],
        [2, "Pin", "007"],
    ]
    setting = "NAME OF APPLICANT:=Applicant; Legal aid = Aided; Pin=Pin"
    assert mapped_fields(FORM, setting) == {"Applicant": "RAVI KUMAR", "Aided": True}
    with pytest.raises(LegalOcrError, match="Label=Field"):
        mapped_fields(FORM, "Name, Applicant")


@given(st.lists(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1), min_size=1))
@example(AWKWARD)
def test_every_word_stays_text(words):
    book = workbook(" ".join(words))
    for cells in (next(book["Text"].rows), book["Words"]["C"][1:]):
        assert [(cell.value, cell.data_type) for cell in cells] == [(word, "s") for word in words]


def test_libreoffice_shows_every_word_as_it_is(file, tmp_path):
    path = file("words.xlsx", saved(" ".join(AWKWARD)).getvalue())
    profile = f"-env:UserInstallation={tmp_path.as_uri()}/profile"
    subprocess.run(
        [program("soffice"), profile, "--convert-to", "csv", path],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    assert list(csv.reader(path.with_suffix(".csv").read_text().splitlines())) == [AWKWARD]


@given(st.text())
@example("a\x00b \x07\x1c\x85c\u2028d")
def test_no_text_breaks_either_file(text):
    assert len(workbook(text)["Words"]["C"]) == 1 + len(text.split())
    paragraphs = docx.Document(saved(text, write=write_word_file)).paragraphs
    assert len(" ".join(each.text for each in paragraphs).split()) == len(text.split())


def test_what_exceeds_excels_limits_goes_on(monkeypatch):
    for limit, value in (("MOST_CHARACTERS", 4), ("MOST_COLUMNS", 2), ("MOST_ROWS", 2)):
        monkeypatch.setattr(sheets, limit, value)
    tables = [sheets.Table("Text", [["abcdef", "g"], ["h"]]), sheets.Table("Words", [[1], [2]], {"N": 9})]
    sheets.write_tables(tables, out := BytesIO())
    assert {sheet.title: values(sheet) for sheet in load_workbook(out)} == {
        "Text": [["abcd", "ef"], ["g"]], "Text 2": [["h"]], "Words": [["N"], [1]], "Words 2": [["N"], [2]],
    }  # fmt: skip


def test_the_word_file_reflows_paragraphs_and_keeps_short_lines_and_pages():
    full = "The tenant paid no rent after June and the landlord sent"
    text = f"IN THE HIGH COURT\nAppeal 12\n\n{full}\n{full}\na notice.\n\fDismissed."
    paragraphs = docx.Document(saved(text, write=write_word_file)).paragraphs
    assert [each.text for each in paragraphs] == [
        "IN THE HIGH COURT\nAppeal 12",
        f"{full} {full} a notice.",
        "Dismissed.",
    ]
    assert [bool(each.paragraph_format.page_break_before) for each in paragraphs] == [False, False, True]


def test_tsv_has_tesseracts_columns_and_the_images_pixels(file):
    rows = list(csv.DictReader(tsv(read(file("page.png", printed()))).splitlines(), delimiter="\t"))
    words = [row for row in rows if row["level"] == "5"]
    assert (rows[0]["width"], rows[0]["height"]) == ("1700", "2200")
    assert " ".join(word["text"] for word in words) == ORDER
    assert abs(int(words[0]["left"]) - 200) <= 4
    assert all(50 < float(word["conf"]) <= 100 for word in words)
