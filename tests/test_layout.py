"""Each page is read twice: from its digital text, which needs no model, and from a scan of it."""

import pytest

from legalocr_plugin import read
from paper import ORDER, flat, paragraph, pdf_of, scanned, typed

REPLY = (
    "The employer answers that a notice was pinned to the gate of the mill, and that the union was told "
    "of it in good time. No copy of that notice was produced before the tribunal or before this court."
)


@pytest.fixture(params=["digital", "scanned"])
def text_of(request, file):
    def text(page):
        content = typed(page) if request.param == "digital" else pdf_of(scanned(page, 300), dpi=300)
        return read(file("page.pdf", content)).text

    return text


def rows(canvas, table, lefts, top=700, pitch=20, font="Times-Roman"):
    canvas.setFont(font, 12)
    for number, row in enumerate(table):
        for left, cell in zip(lefts, row, strict=False):
            canvas.drawString(left, top - number * pitch, cell)


def test_columns_are_read_down_between_a_title_and_a_footer(text_of):
    def page(canvas):
        paragraph(canvas, "Reports of cases decided in the High Court in the year", left=170, top=730)
        paragraph(canvas, REPLY, left=316, width=224, pitch=14)
        paragraph(canvas, ORDER, width=224, pitch=14)
        paragraph(canvas, "Page 14", top=60)

    assert (
        flat(text_of(page))
        == f"Reports of cases decided in the High Court in the year {ORDER} {REPLY} Page 14"
    )


def test_pleading_numbers_stay_out_of_the_sentences(text_of):
    def page(canvas):
        for number in range(1, 29):
            canvas.drawRightString(60, 744 - 24 * number, str(number))
        canvas.line(66, 0, 66, 792)
        paragraph(canvas, ORDER, left=76, top=672, pitch=24)

    assert flat(text_of(page)) == " ".join([ORDER, *map(str, range(1, 29))])


def test_a_long_table_keeps_its_serial_numbers_and_lone_digits(text_of):
    table = [(str(n), "Process fee", str(n % 7 + 2), f"{n * 37}.50") for n in range(1, 25)]

    def page(canvas):
        rows(canvas, table, (80, 130, 330, 420), pitch=24)
        canvas.grid([72, 120, 310, 400, 520], [716 - 24 * n for n in range(25)])

    assert [line for line in text_of(page).splitlines() if line] == [" ".join(row) for row in table]


@pytest.mark.parametrize("bracket", [")", ""])
def test_a_caption_gives_the_parties_and_then_the_case(text_of, bracket):
    caption = [
        ("NORTHFIELD MILLS,", bracket, "Case No. 19-2741"),
        ("Plaintiff,", bracket, ""),
        ("versus", bracket, "MOTION TO DISMISS"),
        ("HARBOUR UNION,", bracket, ""),
        ("Defendant.", bracket, "Hearing on 4 May"),
    ]
    text = flat(
        text_of(lambda canvas: rows(canvas, caption, (72, 290, 320), font="Courier")).replace(")", "")
    )
    assert (
        text == "NORTHFIELD MILLS, Plaintiff, versus HARBOUR UNION, Defendant. "
        "Case No. 19-2741 MOTION TO DISMISS Hearing on 4 May"
    )


def test_dot_leaders_join_a_heading_to_its_page(text_of):
    contents = [("Statement of facts", "3"), ("Argument", "12"), ("Conclusion", "27")]

    def page(canvas):
        rows(canvas, [(title + " ." * 50, number) for title, number in contents], (72, 470))

    assert [flat(line.replace(".", "")) for line in text_of(page).splitlines() if line] == [
        " ".join(row) for row in contents
    ]


def test_broken_words_are_whole_and_compounds_keep_their_hyphen(text_of):
    lines = [
        "The tribunal had no juris-",
        "diction over a person self-",
        "employed in a firm of Anglo-",
        "Indian traders.",
    ]
    text = text_of(lambda canvas: rows(canvas, [[line] for line in lines], [72], pitch=15))
    assert text.splitlines() == [
        "The tribunal had no jurisdiction",
        "over a person self-employed",
        "in a firm of Anglo-Indian",
        "traders.",
    ]


def test_paragraphs_are_parted_by_a_blank_line(text_of):
    def page(canvas):
        paragraph(canvas, REPLY, top=paragraph(canvas, ORDER) - 14)

    assert [flat(block) for block in text_of(page).split("\n\n")] == [ORDER, REPLY]
