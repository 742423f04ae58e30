"""The glyph engine: its segmenter, and whole pages."""

from functools import partial

import cv2
import numpy as np
import pytest
from PIL import Image, ImageFilter
from rapidfuzz.distance import Levenshtein

from legalocr_plugin import Settings, read
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.spacing import with_lost_spaces
from legalocr_plugin.segment.characters import BASELINE, CAP, HEIGHT, pieces_of
from paper import ORDER, flat, paragraph, printed, scanned

GLYPH = Settings(engine="glyph")


@pytest.fixture
def text_of(file):
    return lambda image: flat(read(file("page.png", image, compress_level=1), GLYPH).text)


def offered(*bars):
    """The left and right of each run of a line with these (left, top, right, bottom) on it."""
    line = np.zeros((HEIGHT, 200), np.uint8)
    for left, top, right, bottom in bars:
        line[top:bottom, left:right] = 255
    return {tuple(run[2:]) for run in pieces_of(line).runs.tolist()}


def letter(left, right):
    return left, BASELINE - CAP, right, BASELINE


def test_letters_that_touch_are_offered_apart_and_together():
    serifs = 30, BASELINE - 2, 34, BASELINE
    assert offered(letter(10, 30), serifs, letter(34, 54)) >= {(10, 32), (32, 54), (10, 54)}


def test_a_broken_letter_is_offered_whole_but_not_across_a_space():
    assert offered(letter(10, 18), letter(21, 29), letter(60, 68)) == {(10, 18), (21, 29), (10, 29), (60, 68)}


def test_a_dot_goes_with_its_stem_and_an_underline_with_nothing():
    stem, dot = (10, BASELINE - 24, 16, BASELINE), (10, BASELINE - CAP, 16, BASELINE - 30)
    assert offered(stem, dot, (0, BASELINE + 4, 200, BASELINE + 7)) == {(10, 16)}


@pytest.mark.parametrize("font", ["Times-Roman", "Courier", "Helvetica"])
def test_a_scan(text_of, font):
    assert Levenshtein.distance(text_of(scanned(partial(paragraph, text=ORDER, font=font), 300)), ORDER) <= 2


def test_the_place_on_the_line_gives_case_and_tells_a_comma_from_an_apostrophe(text_of):
    text = "Cox, Voss and Wox owe the zoo's Sox; so COX, VOSS and WOX sue"
    assert text_of(printed(text, 300)) == text


def test_letters_that_a_copier_has_run_together(text_of):
    def tight(canvas):
        canvas.setFont("Times-Bold", 12)
        canvas.drawString(72, 700, text, charSpace=-0.45, wordSpace=1.5)

    text = "The workmen were not heard before their wages were reduced"
    page = printed(tight, 300).filter(ImageFilter.GaussianBlur(1)).point(lambda grey: 255 * (grey > 160))
    assert cv2.connectedComponents(255 - np.asarray(page))[0] < 0.7 * len(text.replace(" ", ""))
    assert Levenshtein.distance(text_of(page), text) <= 1


def test_letters_that_a_scratched_drum_has_broken(text_of):
    page = np.array(printed(dpi=300))
    page[:, ::23] = page[:, 1::23] = 255
    assert Levenshtein.distance(text_of(Image.fromarray(page)), ORDER) <= 0.03 * len(ORDER)


@pytest.mark.parametrize("angle", [90, 180, -6])
def test_a_turned_page(text_of, angle):
    assert text_of(printed(dpi=300).rotate(angle, Image.BICUBIC, expand=True, fillcolor=255)) == ORDER


@pytest.mark.parametrize("size", [(1700, 2200), (1, 1), (3, 900)])
def test_a_blank_page(text_of, size):
    assert text_of(Image.new("L", size, 255)) == ""


def test_words_lie_where_the_line_engine_finds_them(file):
    path = file("page.png", printed(dpi=300))
    for ours, theirs in zip(read(path, GLYPH).words, read(path).words, strict=True):
        assert ours.box.overlap(theirs.box) > 0.8 * max(ours.box.area, theirs.box.area)


def test_lost_spaces_come_back_on_a_page(text_of):
    assert text_of(printed("The appeal isdismissedwithcosts today.", 300)) == (
        "The appeal is dismissed with costs today."
    )


@pytest.mark.parametrize(
    ("text", "parted"),
    [
        ("ofthecourt,", "of the court,"),
        ("Thepetitionisallowed", "The petition is allowed"),
        ("notwithstanding", "notwithstanding"),
        ("Northfield", "Northfield"),
        ("RAMANATHAN", "RAMANATHAN"),
        ("2741/2019", "2741/2019"),
    ],
)
def test_word_segmentation_spares_names_and_numbers(text, parted):
    assert with_lost_spaces(text, line_model("eng")) == parted
