"""The shipped models on pages that the tests print and scan."""

from collections import Counter
from functools import partial

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from rapidfuzz.distance import Levenshtein

from legalocr_plugin import Box, Settings, read
from legalocr_plugin.recognize.upright import CUTTING
from legalocr_plugin.review import warnings
from needs import SAMPLE, tesseract_pack
from paper import ORDER, flat, paragraph, printed, scanned


@pytest.fixture
def text_of(file):
    return lambda image: flat(read(file("page.png", image, compress_level=1)).text)


def test_the_sample_is_read_with_under_one_percent_of_its_words_missed():
    truth = Counter(SAMPLE.with_suffix(".txt").read_text().split())
    assert (truth - Counter(read(SAMPLE).text.split())).total() < 0.01 * truth.total()


@pytest.mark.parametrize("font", ["Times-Roman", "Times-Italic", "Courier", "Helvetica", "Helvetica-Bold"])
def test_a_poor_scan_in_small_type(text_of, font):
    page = partial(paragraph, text=" ".join([ORDER] * 4), font=font, size=10, pitch=12)
    truth = Counter(ORDER.split() * 4)
    assert (
        truth - Counter(text_of(scanned(page, dpi=200, skew=1.2)).split())
    ).total() <= 0.02 * truth.total()


@pytest.mark.parametrize("dpi", [75, 100, 300, 600])
def test_any_resolution(text_of, dpi):
    assert text_of(printed(dpi=600).resize((round(8.5 * dpi), 11 * dpi), Image.LANCZOS)) == ORDER


@pytest.mark.parametrize("angle", [90, 180, 270, -15, -6, 3, 15, 97])
def test_two_lines_at_any_angle(text_of, angle):
    text = ORDER[: ORDER.index(" before")]
    assert text_of(printed(text).rotate(angle, Image.BICUBIC, expand=True, fillcolor=255)) == text


def test_a_photo_with_perspective_and_shadow(text_of):
    page = np.asarray(printed())
    corners = np.float32([[0, 0], [1700, 0], [1700, 2200], [0, 2200]])
    seen = np.float32([[330, 160], [1750, 260], [1930, 2400], [60, 2300]])
    photo = cv2.warpPerspective(
        page, cv2.getPerspectiveTransform(corners, seen), (2000, 2500), borderValue=50
    )
    assert text_of(Image.fromarray((photo * np.linspace(0.95, 0.35, 2000)).astype(np.uint8))) == ORDER


@pytest.mark.parametrize("size", [48, 80, 110])
def test_the_cover_of_an_exhibit(text_of, size):
    def page(canvas):
        paragraph(canvas, "EXHIBIT A", left=30, top=400, width=600, font="Times-Roman", size=size)
        paragraph(canvas, "Filed by the respondent", top=300)

    assert text_of(scanned(page)) == "EXHIBIT A Filed by the respondent"


def test_a_long_strip(text_of):
    strip = Image.fromarray(np.tile(np.asarray(printed(dpi=100))[:400], (40, 1)))
    assert text_of(strip).count("Northfield Mills") == 40


@pytest.mark.parametrize(("dpi", "bottom"), [(100, 150), (300, 98), (600, 98)])
def test_a_cutting_is_read_at_the_size_of_its_print(text_of, dpi, bottom):
    cutting = printed(dpi=dpi).crop([edge * dpi // 72 for edge in (66, 79, 546, bottom)])
    assert min(cutting.size) <= CUTTING
    assert text_of(cutting).startswith(ORDER[:80])


@pytest.mark.parametrize("size", [6, 10, 20])
def test_a_cutting_that_is_mostly_a_frame(text_of, size):
    def stamp(canvas):
        canvas.rect(66, 680, 120, 44)
        paragraph(canvas, "FILED", top=696, size=size)

    assert text_of(printed(stamp, 300).crop((260, 275, 790, 472))) == "FILED"


def test_a_negative(text_of):
    assert text_of(ImageOps.invert(printed())) == ORDER


@pytest.mark.parametrize(("height", "size"), [(26, 14), (7.5, 7)])
def test_a_heading_in_white_on_black(text_of, height, size):
    def page(canvas):
        paragraph(canvas, ORDER, top=650)
        canvas.rect(66, 690, 470, height, fill=1, stroke=0)
        canvas.setFillGray(1)
        paragraph(
            canvas,
            "NOTICE OF HEARING",
            top=690 + (height - 0.72 * size) / 2,
            font="Helvetica-Bold",
            size=size,
        )

    assert text_of(scanned(page, 300)) == f"NOTICE OF HEARING {ORDER}"


@pytest.mark.parametrize("font", ["Times-Roman", "Helvetica", "Courier"])
def test_a_line_that_touches_a_redaction(text_of, font):
    line = "The agency believes that reporting by the group is credible"

    def page(canvas):
        paragraph(canvas, line, font=font)
        canvas.rect(76 + canvas.stringWidth(line), 696, 60, 15, fill=1)
        canvas.rect(66, 550, 500, 149, fill=1)

    assert text_of(scanned(page)) == line


def test_a_long_web_address_is_read(text_of):
    address = "portal/cause.jsp?id=55002&cv=820&title=Who+is+the+filing+clerk+for+my+matter%3F#fq_l1I0"
    found = text_of(scanned(partial(paragraph, text=address, size=11)))
    assert Levenshtein.normalized_similarity(found, address) > 0.8


def test_rules_holes_borders_bars_and_specks_give_no_words(text_of):
    def page(canvas):
        paragraph(canvas, ORDER)
        canvas.line(72, 697, 300, 697)
        canvas.line(72, 500, 540, 500)
        canvas.rect(72, 560, 200, 14, fill=1)
        canvas.rect(0, 0, 14, 792, fill=1)
        for y in (200, 400, 600):
            canvas.circle(35, y, 9, fill=1)
        for x, y in np.random.default_rng(1).uniform(20, 590, (150, 2)):
            canvas.circle(x, y, 0.4, stroke=0, fill=1)

    assert text_of(scanned(page)) == ORDER


def test_show_through_gives_nothing_but_faint_print_is_read(file):
    faint = printed().filter(ImageFilter.GaussianBlur(0.8)).point(lambda level: 165 + level // 4)
    (back,) = read(file("back.png", ImageOps.mirror(faint.point(lambda level: 115 + level // 2)))).pages
    assert (back.text, back.unread) == ("", ())
    assert flat(read(file("front.png", faint)).text) == ORDER


def test_text_under_a_signature(text_of):
    def page(canvas):
        paragraph(canvas, ORDER)
        canvas.setLineWidth(0.6)
        canvas.bezier(100, 640, 190, 760, 60, 740, 260, 650)

    assert text_of(scanned(page, 300)) == ORDER


def test_sideways_text_in_the_margin_follows_the_body(text_of):
    def page(canvas):
        paragraph(canvas, ORDER)
        canvas.rotate(90)
        paragraph(canvas, "Chambers of Ellery and Stone, Advocates", left=300, top=-40, size=10)

    assert text_of(scanned(page, 300)) == f"{ORDER} Chambers of Ellery and Stone, Advocates"


def test_handwriting_is_reported_and_not_guessed(file):
    image, random = printed("Note from the jury to the judge:"), np.random.default_rng(0)
    for top in range(500, 1300, 130):
        t = np.linspace(0, 130, 3000)
        height = 18 + 16 * np.interp(t, np.linspace(0, 130, 40), random.random(40))
        points = np.stack([200 + 9 * t + 16 * np.cos(t), top + height * np.sin(t + np.sin(t / 3))], axis=1)
        ImageDraw.Draw(image).line(points.ravel().tolist(), 0, 4)
    document = read(file("note.png", image))

    assert flat(document.text) == "Note from the jury to the judge:"
    assert Box.around(document.pages[0].unread).height > 700
    assert warnings(document)[0].startswith("Page 1: some writing could not be read")


def test_boxes_lie_on_the_ink_of_a_turned_page(file):
    image = printed().rotate(96, Image.BICUBIC, expand=True, fillcolor=255)
    ink, words = np.asarray(image) < 128, list(read(file("turned.png", image)).words)
    assert all(ink[word.box.pixels].mean() > 0.04 for word in words)
    for word in words:
        ink[word.box.grown(3).pixels] = False
    assert ink.sum() < 30


@pytest.mark.parametrize("blur", [5, 6.5])
def test_a_smudged_word_and_no_other_is_doubted_or_left_unread(file, blur):
    image = printed(dpi=300)
    target = next(word.box for word in read(file("clean.png", image)).words if word.text == "Northfield")
    box = tuple(map(round, target))
    smudge = image.crop(box).filter(ImageFilter.GaussianBlur(blur))
    image.paste(smudge.point(lambda level: 255 * (level > 190)), box)
    (page,) = read(file("smudged.png", image)).pages

    flagged = [*page.unread, *(word.box for word in page.words if word.confidence < 0.9)]
    assert {target.contains(box.centre) for box in flagged} == {True}


def test_unusual_names_and_numbers_are_not_made_likelier(text_of):
    text = "Mr. Jonhson and Ms. Wiliams of Courte Lane paid Rs. 1,00,901 on 31.02.2091 in Case No. 7117/88."
    assert text_of(scanned(partial(paragraph, text=text, font="Helvetica"), 300)) == text


def test_another_language_goes_to_tesseract_upright(file):
    tesseract_pack("deu")
    text = "Die Klägerin trägt die Kosten des Verfahrens, weil die Klage unbegründet ist. " * 6
    path = file("urteil.png", printed(text, 300).rotate(90, expand=True))
    assert flat(read(path, Settings(language="deu")).text) == text.strip()
