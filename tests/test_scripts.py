"""Bengali, Hindi, Telugu and Urdu, alone and beside English."""

import subprocess
import unicodedata
from io import BytesIO

import docx
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from rapidfuzz.distance import Levenshtein

import legalocr_plugin
from legalocr_plugin.bidi import flipped, reordered
from legalocr_plugin.hookspecs import Content
from legalocr_plugin.models import SHIPPED
from legalocr_plugin.plugins import exporters
from legalocr_plugin.review import tags, warnings
from legalocr_plugin.settings import SCRIPTS, Settings
from legalocr_plugin.summary.sentences import sentences_of
from needs import program
from paper import flat
from scripts import TEXTS, page_in

HEADING = "In the Court of the District Judge, Title Suit No. 412 of 2021"


def read(file, page, language, **settings):
    return legalocr_plugin.read(
        file("page.png", page, dpi=(300, 300)), Settings(language=language, **settings)
    )


def wrong(text, lines):
    return Levenshtein.normalized_distance(flat(text), unicodedata.normalize("NFC", " ".join(lines)))


def exported(document, name):
    exporters()[name].write(
        Content("page", document.text, document=document, pages=document.pages), out := BytesIO()
    )
    return out


@pytest.mark.parametrize("turn", [0, 180])
@pytest.mark.parametrize("language", SCRIPTS)
def test_each_line_is_read_in_its_script(file, language, turn):
    first, second, third = TEXTS[language]
    lines = [HEADING, first, second.replace(" ", " Affidavit ", 1), third]
    document = read(file, page_in(language, lines).rotate(turn), f"eng+{language}")

    assert wrong(document.text, lines) < 0.03
    assert document.text.startswith(HEADING) and "Affidavit" in document.text.split()
    assert unicodedata.is_normalized("NFC", document.text) and not warnings(document)


@pytest.mark.parametrize("language", SCRIPTS)
def test_with_all_languages_set_the_right_one_reads(file, language):
    assert wrong(read(file, page_in(language), "+".join(SCRIPTS)).text, TEXTS[language]) < 0.03


@pytest.mark.parametrize("language", SCRIPTS)
def test_with_english_alone_the_language_to_add_is_named(file, language):
    document = read(file, page_in(language, [HEADING, *TEXTS[language]]), "eng")
    assert flat(document.text) == HEADING
    assert tags(warnings(document)) == ["OCR review", f"OCR language: add {language}"]


@pytest.mark.parametrize("language", SCRIPTS)
def test_the_text_layer_gives_the_words_in_both_readers(file, language):
    document = read(file, page_in(language), language)
    archive = file("archive.pdf", exported(document, "pdf").getvalue())
    by_poppler = subprocess.check_output([program("pdftotext"), archive, "-"], text=True)
    for text in (by_poppler, pypdfium2.PdfDocument(archive)[0].get_textpage().get_text_range()):
        visible = "".join(letter for letter in text if not "\u202a" <= letter <= "\u202e")
        assert flat(visible) == flat(document.text)


def test_urdu_is_in_logical_order_in_the_workbook_and_marked_in_word(file):
    document = read(file, page_in("urd"), "urd")
    rows = list(load_workbook(exported(document, "xlsx"))["Words"].values)[1:]
    assert [row[2] for row in rows[:2]] == TEXTS["urd"][0].split()[:2] and rows[0][4] > rows[1][4]

    paragraph = docx.Document(exported(document, "docx")).paragraphs[0]
    assert "<w:bidi" in paragraph._p.xml and all(run.font.rtl for run in paragraph.runs)
    assert paragraph.text.startswith(rows[0][2])


@pytest.mark.parametrize("language", SCRIPTS)
def test_a_summary_is_of_whole_sentences(language):
    text = " ".join(TEXTS[language])
    assert [each.text for each in sentences_of(text)] == [
        unicodedata.normalize("NFC", t) for t in TEXTS[language]
    ]
    summary = legalocr_plugin.summarize(text, words=len(text.split()) - 1)
    assert wrong(" ".join(each.text for each in summary.sentences), TEXTS[language][::2]) == 0


def test_the_summary_prefers_what_the_document_dwells_on():
    land, weather = "भूमि पर वादी का कब्जा भूमि के कागज से सिद्ध है।", "उस दिन बाहर बहुत तेज बारिश हो रही थी।"
    first, _, last = TEXTS["hin"]
    summary = legalocr_plugin.summarize(" ".join([first, weather, land, last]), words=32)
    assert [each.text for each in summary.sentences] == [first, land, last]


@pytest.mark.parametrize(("language", "most"), [("tel", 0.1), ("urd", 0.25)])
def test_the_glyph_engine_gives_unicode(file, language, most):
    assert wrong(read(file, page_in(language), language, engine="glyph").text, TEXTS[language]) < most


def test_numbers_and_english_keep_their_own_order():
    assert flipped("(دفعہ302)") == "(302ہعفد)"
    assert reordered(["ج", "High", "Court", "ب", "12"], str) == ["12", "ب", "High", "Court", "ج"]


@given(st.text("ابج()۔1A"))
def test_flipping_twice_changes_nothing(word):
    assert flipped(flipped(word)) == word


@pytest.mark.parametrize("language", SCRIPTS)
def test_a_model_is_small_and_has_a_card(language):
    sizes = {path.name: path.stat().st_size for path in (SHIPPED / language).iterdir()}
    assert sum(sizes.values()) < 5_000_000 and sizes["README.md"]
