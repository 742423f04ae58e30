import re
import subprocess
from io import BytesIO

import numpy as np
import pikepdf
import pypdfium2
import pytest
from pdf2image import convert_from_path
from pikepdf import Name
from PIL import Image

import pdfs
from legalocr_plugin import read
from legalocr_plugin.export.archive import write_archive
from needs import SAMPLE, program
from paper import ORDER, filing_header, flat, paragraph, pdf_of, printed, scanned, typed


@pytest.fixture
def archive(file):
    def make(source, **options):
        path = file("original.pdf", source) if isinstance(source, bytes) else source
        write_archive(read(path), out := BytesIO(), **options)
        return file(f"archive-{len(list(path.parent.iterdir()))}-{path.stem}.pdf", out.getvalue())

    return make


def pdfium_text(path):
    return flat(" ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)))


def poppler_text(path, *options):
    return flat(
        subprocess.run(
            [program("pdftotext"), *options, path, "-"], capture_output=True, text=True, check=True
        ).stdout
    )


def image_bytes(path):
    with pikepdf.open(path) as pdf:
        return [
            each.read_raw_bytes()
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == Name.Image
        ]


def claim(path):
    with pikepdf.open(path) as pdf:
        return pdf.open_metadata().pdfa_status


def assert_words_lie_on_ink(path):
    """Each word's box, as PDFium finds it, holds ink; and all ink is within a quarter line of one."""
    page = pypdfium2.PdfDocument(path)[0]
    bitmap, text = page.render(2, grayscale=True), page.get_textpage()
    ink, to_bitmap = bitmap.to_numpy() < 150, bitmap.get_posconv(page).to_bitmap
    stray = ink.copy()
    for word in re.finditer(r"\S+", text.get_text_range()):
        boxes = [text.get_charbox(at, loose=True) for at in (word.start(), word.end() - 1)]
        corners = np.array([to_bitmap(*corner) for box in boxes for corner in (box[:2], box[2:])])
        (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
        assert ink[top:bottom, left:right].mean() > 0.03
        stray[top - 6 : bottom + 6, left - 6 : right + 6] = False
    assert stray.sum() < 0.002 * ink.sum()


def turned_and_cropped(turn):
    def change(pdf):
        pdf.pages[0].Rotate = turn
        left, bottom, right, top = pdf.pages[0].MediaBox
        pdf.pages[0].CropBox = [left + 20, bottom + 30, right - 40, top - 10]

    return pdfs.edited(pdf_of(scanned()), change)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pdf_of(scanned()),
        lambda: pdf_of(scanned().rotate(90, expand=True)),
        lambda: turned_and_cropped(180),
        lambda: turned_and_cropped(270),
        pdfs.poor_layer,
        pdfs.layer_under_scan,
    ],
)
def test_the_text_layer_is_whole_in_order_and_on_the_ink(archive, make):
    path = archive(make())
    assert pdfium_text(path) == ORDER
    assert_words_lie_on_ink(path)
    width, height = pypdfium2.PdfDocument(path)[0].get_size()
    assert height > width
    assert poppler_text(path) == ORDER


@pytest.mark.parametrize("skew", [-1, 3, 8])
def test_the_text_layer_of_a_crooked_scan(archive, skew):
    path = archive(pdf_of(scanned(skew=skew)))
    assert pdfium_text(path) == ORDER
    assert_words_lie_on_ink(path)
    # Unless told to keep the file's order, Poppler sorts words by their height on the page.
    assert poppler_text(path, "-raw") == ORDER
    assert sorted(poppler_text(path).split()) == sorted(ORDER.split())


@pytest.mark.parametrize(("name", "make", "options"), pdfs.IMAGES, ids=[name for name, *_ in pdfs.IMAGES])
def test_an_image_becomes_an_upright_page_of_paper_size(archive, file, name, make, options):
    path = archive(file(name, make(printed()), **options))
    assert pdfium_text(path) == ORDER
    assert_words_lie_on_ink(path)
    width, height = pypdfium2.PdfDocument(path)[0].get_size()
    assert 790 < height < 845 or name == "plain.bmp"
    assert width / height == pytest.approx(8.5 / 11, abs=0.01)


def test_poppler_shows_the_same_page_as_before(archive, file):
    program("pdftoppm")
    original = file("filed.pdf", pdf_of(scanned(), over=filing_header))
    before, after = (
        np.asarray(convert_from_path(path, 72, grayscale=True)[0], int)
        for path in (original, archive(original))
    )
    assert (before[40:] == after[40:]).all()
    assert (after[:40] < 128).sum() == pytest.approx((before[:40] < 128).sum(), rel=0.25)


def test_scan_bytes_are_kept_and_the_file_grows_little(archive, file):
    sample = file("sample.pdf", SAMPLE.read_bytes())
    bundle = file("bundle.pdf", pdfs.joined(*[SAMPLE.read_bytes()] * 2))
    assert image_bytes(archive(sample)) == image_bytes(sample)
    assert archive(bundle).stat().st_size < 1.15 * bundle.stat().st_size
    for name, image, options in [("a.jpg", printed(), {}), ("a.tif", scanned(), pdfs.IMAGES[6][2])]:
        path = file(name, image, **options)
        assert image_bytes(archive(path))[0] in path.read_bytes()


def test_bookmarks_links_and_form_values_survive(archive):
    def page(canvas):
        paragraph(canvas, ORDER)
        canvas.bookmarkPage("order")
        canvas.addOutlineEntry("The order", "order")
        canvas.linkURL("https://example.org/cause-list", (72, 690, 200, 710))
        canvas.acroForm.textfield(name="listing", value="Full bench", x=72, y=560)

    with pikepdf.open(archive(typed(page))) as pdf:
        link, field = pdf.pages[0].Annots
        assert (pdf.Root.Outlines.First.Title, link.A.URI, field.V) == (
            "The order",
            "https://example.org/cause-list",
            "Full bench",
        )


def test_a_signature_is_not_carried_into_the_copy(archive):
    with pikepdf.open(archive(pdfs.signed())) as pdf:
        assert not pdf.acroform.exists
        assert not any(
            b"/ByteRange" in each.unparse(resolved=True)
            for each in pdf.objects
            if isinstance(each, pikepdf.Dictionary)
        )


def test_scrambled_text_is_replaced_for_search(archive):
    assert pdfium_text(archive(pdfs.scrambled())) == ORDER


def test_verapdf_agrees_with_every_claim(archive, file):
    program("gs")
    sources = [
        pdf_of(scanned(), over=filing_header),
        pdfs.poor_layer(),
        pdfs.signed(),
        pdfs.filled_form(),
        pdfs.own_font(),
        file("a.png", printed()),
    ]
    paths = [archive(source) for source in sources] + [archive(sources[0], pdfa_part=3)]
    assert [claim(path) for path in paths] == ["2B"] * 6 + ["3B"]
    verdicts = subprocess.run(
        [program("verapdf"), "--format", "text", *paths], capture_output=True, text=True
    ).stdout
    assert [line.split()[0] for line in verdicts.splitlines()] == ["PASS"] * 7


def test_ghostscript_never_touches_the_scan(archive, file):
    program("gs")
    original = file("exhibit.pdf", pdfs.own_font())
    path = archive(original)
    assert (claim(path), image_bytes(path), pdfium_text(path)) == (
        "2B",
        image_bytes(original),
        f"Exhibit P-14 {ORDER}",
    )
    assert_words_lie_on_ink(path)


def test_without_ghostscript_the_archive_is_plain_and_says_why(archive, monkeypatch, caplog):
    monkeypatch.setenv("PATH", "")
    caplog.set_level("INFO")
    path = archive(pdfs.own_font())
    assert (claim(path), pdfium_text(path)) == ("", f"Exhibit P-14 {ORDER}")
    assert "needs Ghostscript" in caplog.text


def test_a_blank_image_has_an_archive_too(archive, file):
    assert len(pypdfium2.PdfDocument(archive(file("blank.png", Image.new("L", (800, 1000), 255))))) == 1


def test_a_redrawn_page_keeps_its_place_on_an_offset_sheet(archive):
    program("gs")

    def offset(pdf):
        pdf.pages[0].MediaBox, pdf.pages[0].Rotate = [30, 50, 600, 780], 90

    path = archive(pdfs.edited(pdfs.own_font(), offset))
    assert claim(path) == "2B"
    assert_words_lie_on_ink(path)
