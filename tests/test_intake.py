"""Files as people really save them, and files that must be refused."""

import re
from contextlib import closing
from io import BytesIO
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader

import pdfs
from legalocr_plugin import LegalOcrError, Settings, read
from legalocr_plugin.document import Layer
from legalocr_plugin.errors import PasswordNeeded, RefusedFile
from legalocr_plugin.intake import open_source
from legalocr_plugin.settings import Mode
from needs import need
from paper import ORDER, filing_header, flat, paragraph, pdf_of, printed, saved, scanned, typed


@pytest.mark.parametrize(("name", "make", "options"), pdfs.IMAGES, ids=[name for name, *_ in pdfs.IMAGES])
def test_images(file, name, make, options):
    assert flat(read(file(name, make(printed()), **options)).text) == ORDER


def test_a_file_is_known_by_its_content(file):
    assert flat(read(file("scan.pdf", printed(), format="PNG")).text) == ORDER


def test_tiff_pages_keep_their_order_and_a_blank_one_its_place(file):
    pages = [
        scanned("This is the first page."),
        Image.new("1", (1700, 2200), 1),
        scanned("This is the last page."),
    ]
    path = file("bundle.tif", pages[0], save_all=True, append_images=pages[1:], compression="group4")
    assert [flat(page) for page in read(path).text.split("\f")] == [
        "This is the first page.",
        "",
        "This is the last page.",
    ]


def test_boxes_of_a_fax_are_in_its_own_pixels(file):
    square, oblong = printed(), printed().resize((1700, 1100))
    first, second = (
        next(read(path).words).box for path in (file("a.png", square), file("b.tif", oblong, dpi=(200, 100)))
    )
    assert second.centre == pytest.approx((first.centre[0], first.centre[1] / 2), abs=3)


def test_a_scan_is_read_beneath_its_filing_header(file):
    words = list(read(file("filed.pdf", pdf_of(scanned(), over=filing_header))).words)
    assert " ".join(word.text for word in words if not word.digital) == ORDER
    assert " ".join(word.text for word in words if word.digital).startswith("Case 3:21-cv-00412 Document 17")


def test_a_watermark_takes_no_words_from_the_scan(file):
    def watermark(canvas):
        canvas.rotate(30)
        paragraph(canvas, "CONFIDENTIAL", left=380, top=470, size=50)

    assert (
        flat(read(file("marked.pdf", pdf_of(scanned(), over=watermark))).text.replace("CONFIDENTIAL", ""))
        == ORDER
    )


def test_what_a_clip_or_a_mask_hides_of_a_scan_is_not_read(file):
    def clip(pdf):
        pdf.pages[0].contents_add(b"0 694 612 98 re W n\n", prepend=True)

    def mask(pdf):
        (image,) = pdf.pages[0].images.values()
        shown = bytes(255 * (row < 98) for row in range(792))
        image.SMask = pdf.make_stream(
            shown, Subtype=pikepdf.Name.Image, Width=1, Height=792, BitsPerComponent=8
        )
        image.SMask.ColorSpace = pikepdf.Name.DeviceGray

    for change in (clip, mask):
        text = read(file("cropped.pdf", pdfs.edited(pdf_of(printed()), change))).text
        assert "Northfield" in text
        assert "workmen" not in text


def test_an_annotated_page_that_inherits_its_size_is_read_to_the_top(file):
    tall = typed(lambda canvas: paragraph(canvas, ORDER, top=960), size=(612, 1008))
    note = pdfs.annotated(tall, Subtype=pikepdf.Name.Square, Rect=[20, 20, 60, 60], C=[1, 0, 0])

    def inherit(pdf):
        pdf.Root.Pages.MediaBox = pdf.pages[0].MediaBox
        del pdf.pages[0].obj["/MediaBox"]

    assert flat(read(file("legal-size.pdf", pdfs.edited(note, inherit))).text) == ORDER


def test_each_page_is_judged_on_its_own(file):
    cover = "Índex of annexures: =SUM(A1) § 4(b), £12."
    document = read(file("mixed.pdf", pdfs.joined(typed(cover), pdf_of(scanned()))))
    assert [flat(page.text) for page in document.pages] == [cover, ORDER]


def test_a_picture_of_text_on_a_digital_page_is_read(file):
    def page(canvas):
        paragraph(canvas, "The order below reads:")
        canvas.drawImage(ImageReader(printed().crop((150, 200, 1550, 450))), 60, 500, 504, 90)

    assert flat(read(file("quoted.pdf", typed(page))).text) == f"The order below reads: {ORDER}"


@pytest.mark.parametrize("mode", [Mode.AUTO, Mode.FORCE])
def test_digital_text_is_not_read_twice(file, mode):
    def page(canvas):
        canvas.drawImage(ImageReader(Image.new("L", (850, 1100), 245)), 0, 0, 612, 792)
        paragraph(canvas, ORDER)

    assert flat(read(file("letterhead.pdf", typed(page)), Settings(mode=mode)).text) == ORDER


@pytest.mark.parametrize(
    ("make", "layer"), [(pdfs.poor_layer, Layer.REPLACED), (pdfs.layer_under_scan, Layer.BURIED)]
)
def test_an_old_layer_is_replaced(file, make, layer):
    (page,) = read(file("old.pdf", make())).pages
    assert (flat(page.text), page.layer) == (ORDER, layer)


def test_an_old_layer_stays_where_we_read_less(file):
    (page,) = read(
        file("faded.pdf", pdf_of(Image.new("1", (1700, 2200), 1), over=pdfs.invisible(ORDER)))
    ).pages
    assert (flat(page.text), page.layer) == (ORDER, Layer.KEPT)


def test_text_that_extracts_as_nonsense_is_read_from_its_picture(file):
    assert flat(read(file("scrambled.pdf", pdfs.scrambled())).text) == ORDER


def test_digital_text_in_another_language_is_kept(file):
    text = "Die Klägerin trägt sämtliche Kosten, weil ihre Klage offensichtlich unbegründet gewesen wäre."
    assert flat(read(file("urteil.pdf", typed(text))).text) == text


def test_form_values_are_text(file):
    assert flat(read(file("form.pdf", pdfs.filled_form())).text) == f"{ORDER} Listed before the full bench"


def test_a_file_that_only_restricts_editing_is_read(file):
    with pikepdf.open(BytesIO(pdf_of(scanned()))) as pdf:
        content = saved(pdf, encryption=pikepdf.Encryption(owner="secret", user=""))
    assert flat(read(file("restricted.pdf", content)).text) == ORDER


def test_a_page_of_absurd_size(file):
    assert flat(read(file("poster.pdf", pdf_of(scanned(), dpi=10))).text) == ORDER


def test_mode_off_and_the_page_limit_read_no_pictures(file):
    path = file("two.pdf", pdf_of(scanned(), scanned(), over=filing_header))
    assert ["writ" in page.text for page in read(path, Settings(pages=1)).pages] == [True, False]
    assert {word.digital for word in read(path, Settings(mode=Mode.OFF)).words} == {True}


def test_a_page_whose_picture_is_damaged_is_not_taken_for_blank(file):
    def damage(pdf):
        next(iter(pdf.pages[1].images.values())).write(b"not a JPEG", filter=pikepdf.Name.DCTDecode)

    first, second = read(file("two.pdf", pdfs.edited(pdf_of(printed(), printed()), damage))).pages
    assert (flat(first.text), second.failure) == (ORDER, "its picture is damaged. Scan it again.")


def cut_tiff():
    scanned().save(
        whole := BytesIO(), "TIFF", save_all=True, append_images=[scanned()] * 2, compression="group4"
    )
    return whole.getvalue()[: whole.getbuffer().nbytes // 2]


def cut_jpeg():
    printed().save(whole := BytesIO(), "JPEG")
    return whole.getvalue()[:9000]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (bytes, "empty"),
        (lambda: typed(ORDER)[:300], "damaged or incomplete"),
        (lambda: b"Dear registrar,", "not a PDF"),
        (cut_jpeg, "damaged"),
        (cut_tiff, "damaged"),
    ],
)
def test_refusals_name_the_cause(file, make, cause):
    with pytest.raises(RefusedFile, match=cause):
        read(file("bad.pdf", make()))


def test_a_password_is_its_own_refusal(file):
    with pytest.raises(PasswordNeeded):
        read(file("locked.pdf", pdfs.locked()))


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(1, 90), st.integers(1, 90), st.sampled_from(["1", "L", "RGB", "RGBA", "P"]), st.integers(0, 9)
)
def test_any_small_image_is_one_page_of_its_own_size(file, width, height, mode, seed):
    noise = np.random.default_rng(seed).integers(0, 1 + 28 * seed, (height, width), np.uint8)
    (page,) = read(file("noise.png", ImageOps.invert(Image.fromarray(noise)).convert(mode))).pages
    assert (page.width, page.height, page.failure) == (width, height, "")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, 1200), st.integers(0, 255)), min_size=1, max_size=12))
def test_a_corrupted_pdf_is_read_or_refused_in_words(file, changes):
    content = bytearray(typed(ORDER))
    for at, byte in changes:
        content[at] = byte
    try:
        assert len(read(file("corrupt.pdf", bytes(content))).pages) == 1
    except LegalOcrError as error:
        assert "damaged" in str(error)


def test_a_long_pdf_is_not_held_in_memory_and_may_move_meanwhile(tmp_path):
    status = Path("/proc/self/status")
    need(status.exists(), "Linux's account of memory")
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (1000, 1000), np.uint8))
    noise.save(path := tmp_path / "long.pdf", save_all=True, append_images=[noise] * 199, quality=95)

    def kilobytes_after(indices):
        assert all(source.sheet(index, pictures=True).image.any() for index in indices)
        return int(re.search(r"RssAnon:\s+(\d+)", status.read_text())[1])

    with closing(open_source(path, Settings())) as source:
        early, late = kilobytes_after(range(20)), kilobytes_after(range(20, 180))
        assert 1000 * (late - early) < path.stat().st_size / 4
        path.rename(tmp_path / "moved.pdf")
        kilobytes_after(range(180, 200))
