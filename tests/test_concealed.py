"""A name under a box must reach neither the text nor the archive."""

from io import BytesIO

import pikepdf
import pytest
from pikepdf import Name

import pdfs
from legalocr_plugin import Settings, read
from legalocr_plugin.export.archive import write_archive
from paper import ORDER, flat, paragraph, pdf_of, scanned, typed

NAME = 198, 596, 290, 612  # where the witness's name is


def statement(canvas):
    paragraph(canvas, ORDER)
    paragraph(canvas, "The protected witness is", top=600)
    paragraph(canvas, "Marisol Venkataram", left=200, top=600, size=10)


def box(canvas, grey=0):
    canvas.saveState()
    canvas.setFillGray(grey)
    canvas.rect(*NAME[:2], NAME[2] - NAME[0], NAME[3] - NAME[1], stroke=0, fill=1)
    canvas.restoreState()


def white_box(canvas):
    box(canvas, 1)


def labelled_box(canvas):
    white_box(canvas)
    paragraph(canvas, "WITHHELD", left=205, top=600)


def hidden_statement(canvas):
    canvas.addLiteral("3 Tr")
    statement(canvas)


def both(*steps):
    return lambda canvas: [step(canvas) for step in steps]


SQUARE = {"Subtype": Name.Square, "Rect": NAME, "IC": [0, 0, 0], "C": [0, 0, 0]}
MARK = {"Subtype": Name.Redact, "Rect": NAME}
HIDDEN = {
    "black box over text": lambda: typed(both(statement, box)),
    "white box over text": lambda: typed(both(statement, white_box)),
    "labelled box over text": lambda: typed(both(statement, labelled_box)),
    "black highlight behind text": lambda: typed(both(box, statement)),
    "square annotation over text": lambda: pdfs.annotated(typed(statement), **SQUARE),
    "redaction mark over text": lambda: pdfs.annotated(typed(statement), **MARK),
    "black box over a scan": lambda: pdf_of(scanned(statement), over=box),
    "white box over a scan": lambda: pdf_of(scanned(statement), over=white_box),
    "square annotation over a scan": lambda: pdfs.annotated(pdf_of(scanned(statement)), **SQUARE),
    "redaction mark over a scan": lambda: pdfs.annotated(pdf_of(scanned(statement)), **MARK),
    "blacked scan with its old layer": lambda: pdf_of(scanned(both(statement, box)), over=hidden_statement),
}


def streams(content):
    with pikepdf.open(BytesIO(content)) as pdf:
        return {
            each.read_raw_bytes()
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and len(each.read_raw_bytes()) > 200
        }


@pytest.mark.parametrize("kind", HIDDEN)
def test_hidden_text_is_left_out_and_its_page_flattened(file, kind):
    original = HIDDEN[kind]()
    document = read(file("statement.pdf", original))
    write_archive(document, archive := BytesIO())
    again = read(file("archive.pdf", archive.getvalue()))

    assert document.pages[0].concealed
    assert flat(document.text).removesuffix(" WITHHELD") == f"{ORDER} The protected witness is"
    assert flat(again.text) == flat(document.text)
    assert not again.pages[0].concealed
    assert not streams(original) & streams(archive.getvalue())


def test_a_page_that_there_was_no_time_to_read_is_flattened_too(file):
    path = file("late.pdf", pdfs.joined(typed(ORDER), HIDDEN["black box over text"]()))
    write_archive(read(path, Settings(seconds=0)), archive := BytesIO())
    assert [page.concealed for page in read(file("archive.pdf", archive.getvalue())).pages] == [False, False]


def highlight(canvas):
    canvas.setFillColorRGB(1, 1, 0, alpha=0.4)
    canvas.rect(*NAME[:2], 92, 16, stroke=0, fill=1)


def bold_stems(canvas):
    paragraph(canvas, "Illinois", left=200, top=608, font="Helvetica-Bold", size=20)


def white_on_black(canvas):
    box(canvas)
    canvas.setFillGray(1)
    paragraph(canvas, "Marisol Venkataram", left=200, top=600, size=10)


@pytest.mark.parametrize(
    "make",
    [
        lambda: typed(both(statement, highlight)),
        lambda: typed(both(lambda canvas: box(canvas, 0.85), statement)),
        lambda: typed(white_on_black),
        lambda: typed(both(lambda canvas: box(canvas, 0.85), statement, bold_stems)),
        lambda: pdf_of(scanned(statement), over=highlight),
    ],
)
def test_text_that_shows_is_kept(file, make):
    (page,) = read(file("statement.pdf", make())).pages
    assert "Marisol Venkataram" in page.text
    assert not page.concealed


@pytest.mark.parametrize(
    ("kind", "bookmark"),
    [("black box over text", "Annex: witness … …"), ("black box over a scan", "…: witness … …")],
)
def test_bookmarks_and_properties_do_not_repeat_a_covered_name(file, kind, bookmark):
    def label(pdf):
        pdf.docinfo.Title = "Witness Marisol"
        with pdf.open_outline() as outline:
            outline.root.append(pikepdf.OutlineItem("Annex: witness Marisol Venkataram", 0))

    write_archive(read(file("a.pdf", pdfs.edited(HIDDEN[kind](), label))), out := BytesIO())

    with pikepdf.open(out) as pdf:
        assert [item.title for item in pdf.open_outline().root] == [bookmark]
        assert pdf.docinfo.Title == pdf.open_metadata()["dc:title"] == "Witness …"
