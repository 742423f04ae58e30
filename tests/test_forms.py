"""Hand print in boxes, from the page to the exports."""

from functools import partial

import numpy as np
import openpyxl
import pypdfium2
import pytest
from PIL import Image
from rapidfuzz.distance import Levenshtein

from boxed import (
    DENSE,
    DESIGNS,
    ENTRIES,
    TICKS,
    Design,
    boxed_form,
    dense_form,
    grainy,
    rescanned,
    ruled_table,
    typed_letter,
)
from legalocr_plugin import read
from legalocr_plugin.alignment import Alignment
from legalocr_plugin.corrections import verified_lines
from legalocr_plugin.form_fields import form_fields
from legalocr_plugin.geometry import Box
from legalocr_plugin.recognize import engine
from legalocr_plugin.recognize.classifier import character_network
from legalocr_plugin.recognize.hand import read_words
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.segment.boxes import marked_rows
from legalocr_plugin.segment.cells import BoxRow, cell_tiles
from legalocr_plugin.stored import StoredReading, store
from legalocr_plugin.training.form_samples import box_targets
from paper import flat, scanned
from test_cli import run


@pytest.fixture
def fields_on(file):
    def fields(image):
        text = read(file("form.png", image, compress_level=1)).text
        return {field.label: field.value for field in form_fields(text)}

    return fields


def assert_read(found, truth):
    """Every label and tick, and all but three of some 70 characters."""
    assert found.keys() == truth.keys()
    assert all(found[label] is value for label, value in truth.items() if isinstance(value, bool))
    assert sum(Levenshtein.distance(str(found[label]), str(truth[label])) for label in truth) <= 3, found


@pytest.mark.parametrize("design", DESIGNS)
def test_each_kind_of_box(fields_on, design):
    assert_read(fields_on(rescanned(boxed_form(DESIGNS[design]))), ENTRIES | TICKS)


@pytest.mark.parametrize(("dpi", "angle"), [(150, -3), (300, 7), (200, 90), (200, 180), (400, 1.5)])
def test_a_turned_and_rescaled_form(fields_on, dpi, angle):
    assert_read(fields_on(rescanned(boxed_form(Design()), dpi, angle)), ENTRIES | TICKS)


@pytest.mark.parametrize("design", ["joined, black", "separate, grey", "comb, labels above"])
def test_fields_side_by_side_on_two_lines_and_in_groups(fields_on, design):
    assert_read(fields_on(rescanned(grainy(dense_form(DESIGNS[design])))), DENSE)


def test_typed_letters_in_boxes_are_not_taken_for_the_hints_of_a_date(fields_on):
    entries = {"Name": "MADDY DYMOND", "Case": "215/2021"}
    assert fields_on(rescanned(boxed_form(Design(), entries, {}, typed_letter))) == entries


def test_a_blank_form_has_its_labels_and_no_values(file):
    text = read(file("form.png", rescanned(boxed_form(Design(), dict.fromkeys(ENTRIES, ""), {})))).text
    assert form_fields(text) == []
    assert all(label in text for label in ENTRIES)


@pytest.mark.parametrize(("width", "digits"), [(20, 1), (20, 2), (32, 3), (60, 4)])
def test_a_ruled_table_is_read_as_if_there_were_no_forms(file, monkeypatch, width, digits):
    path = file("table.png", scanned(partial(ruled_table, width=width, digits=digits, rows=10), 300))
    with_forms = read(path)
    monkeypatch.setattr(engine, "find_form", lambda _: None)
    assert with_forms == read(path)


def test_values_reach_the_text_the_pdf_and_the_workbook(file, tmp_path):
    form = file("form.png", rescanned(boxed_form(Design())), dpi=(200, 200))
    assert run("read", form, "--out", tmp_path).returncode == 0

    text = (tmp_path / "form.txt").read_text("utf-8")
    assert "District: ⟦SOLAPUR⟧\n" in text
    assert "Civil ☒\nCriminal ☐\n" in text
    layer = pypdfium2.PdfDocument(tmp_path / "form.pdf")[0].get_textpage().get_text_range()
    assert "District: SOLAPUR" in flat(layer)
    rows = openpyxl.load_workbook(tmp_path / "form.xlsx")["Fields"].values
    assert ("Date of birth", "01101980") in [row[1:3] for row in rows]


def test_a_stored_reading_keeps_its_fields(file, tmp_path):
    document = read(file("form.png", rescanned(boxed_form(Design()))))
    store(tmp_path / "1.zip", document.pages, "line", "")
    assert "⟦" in document.text
    assert StoredReading.open(tmp_path / "1.zip")[0].text == document.text


def test_values_keep_their_confidence_in_the_content_and_do_not_teach_the_line_reader(file):
    document = read(file("form.png", rescanned(boxed_form(Design()))))
    assert all(word.confidence for word in Alignment(document.text, document.pages)[0].words)
    corrected = document.text.replace("SOLAPUR", "SOLAPOR").replace("registry", "registrv")
    taught = verified_lines(Alignment(corrected, document.pages)[0])
    assert taught
    assert not any(word.boxed for line, _ in taught for word in line.words)


def test_inspect_shows_the_boxes(file, tmp_path):
    run("inspect", file("form.png", rescanned(boxed_form(Design()))), "--out", tmp_path)
    assert (np.asarray(Image.open(tmp_path / "8-boxes.png")) == (230, 0, 0)).all(axis=2).sum() > 10_000


def shapes(word):
    """The log chances of a word in which o could be O or 0, and i could be I or 1."""
    alphabet = character_network("hand").alphabet + " "
    rivals = [{"o": "O0", "i": "I1"}.get(letter, letter) for letter in word]
    return np.log([[1 / len(each) if letter in each else 1e-6 for letter in alphabet] for each in rivals])


@pytest.mark.parametrize(
    ("label", "seen", "value"),
    [
        ("", "RoHiNi", "ROHINI"),
        ("", "98ioo5", "981005"),
        ("", "io8 MiLL RoAD", "108 MILL ROAD"),
        ("", "BiKoZ47oi5", "BIKOZ47015"),
        ("", "2i5/2o2i", "215/2021"),
        ("", "108 0LD 9O2I5", "108 OLD 90215"),
        ("Date", "oiio", "0110"),
        ("Surname", "ooi", "OOI"),
    ],
)
def test_a_field_is_digits_letters_or_mixed(label, seen, value):
    choices = read_words([shapes(word) for word in seen.split()], label, line_model("eng"))
    assert " ".join(choice.text for choice in choices) == value


def row_at(left, top, count, walls=1.0):
    return BoxRow(tuple(Box(x, top, x + 18, top + 22) for x in range(left, left + 20 * count, 20)), walls)


def test_the_marks_that_training_draws_give_back_their_rows():
    rows = [row_at(5, 10, 6), row_at(9, 35, 3, walls=0.4), row_at(110, 35, 1)]
    marked = np.nan_to_num(box_targets(rows, np.eye(3)))
    marked[..., 0] = 16 * marked[..., 0] - 8
    for found, row in zip(marked_rows(marked), rows, strict=True):
        assert [*np.ravel(found.cells), found.walls] == pytest.approx(
            [*np.ravel(row.cells), row.walls], abs=0.01
        )


def test_the_grid_goes_and_a_stroke_across_it_stays_with_its_box():
    row, ink = row_at(20, 20, 4), np.zeros((60, 120), np.uint8)
    ink[row.box.grown(2).pixels] = 120
    for cell in row.cells:
        ink[cell.pixels] = 0
    ink[30:32, 44:63] = 255
    assert (cell_tiles(ink, row)[1] > 0).tolist() == [False, True, False, False]
