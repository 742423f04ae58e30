"""Geometry and decoding, without any weights."""

from itertools import groupby, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from legalocr_plugin.geometry import Box, rotation, to_shown
from legalocr_plugin.recognize.crop import BASELINE, CAP_HEIGHT, straighten
from legalocr_plugin.recognize.ctc import best_path, rivals
from legalocr_plugin.recognize.ngrams import NGrams, spelling
from legalocr_plugin.segment.view import View
from legalocr_plugin.training.language import count_grams

angles = st.sampled_from([90, 180, 270]) | st.floats(-20, 20)


@given(angles, angles, st.integers(20, 170), st.integers(20, 90))
def test_a_view_knows_the_way_back_to_the_page(first, second, x, y):
    ink = np.zeros((120, 200), np.uint8)
    ink[y : y + 4, x : x + 4] = 255
    view = View(ink).cut(Box(5, 8, 200, 120)).levelled(first).levelled(second)
    rows, columns = np.nonzero(view.ink > 100)
    assert (view.to_page @ [columns.mean() + 0.5, rows.mean() + 0.5, 1])[:2] == pytest.approx(
        (x + 2, y + 2), abs=0.6
    )


@given(st.floats(0, 360), st.floats(10, 300))
def test_a_words_length_comes_back_from_its_box(angle, length):
    assert Box(0, 0, length, 20).moved(rotation(angle)).length_along(angle, 20) == pytest.approx(length)


@pytest.mark.parametrize(
    ("turn", "corner"), [(0, (0, 200)), (90, (0, 0)), (180, (100, 0)), (270, (200, 100))]
)
def test_where_a_pdf_pages_origin_is_shown(turn, corner):
    assert tuple((to_shown((10, 20, 110, 220), turn) @ [10, 20, 1])[:2]) == corner


@given(st.floats(8, 60), st.floats(-0.05, 0.05))
def test_a_sloping_line_is_cut_level_and_to_size(cap, slope):
    rows, columns = np.mgrid[:300, :600] + 0.5
    height = 150 + slope * columns - rows
    ink = np.uint8(255) * ((height > 0) & (height < cap))
    crop = straighten(ink, np.array([[50, 150 + 50 * slope], [550, 150 + 550 * slope]]), cap)
    inked = np.flatnonzero(crop.mean(axis=1) > 128)
    assert (inked[0], inked[-1] + 1) == pytest.approx((BASELINE - CAP_HEIGHT, BASELINE), abs=1)


def test_the_best_path_splits_words_and_keeps_double_letters():
    frames = np.eye(4)[[1, 1, 3, 1, 2, 0, 0, 3, 2]]
    assert [(each.text, each.frames, each.chance) for each in best_path(frames, " ab")] == [
        ("aab", [0, 3, 4], 1),
        ("b", [8], 1),
    ]


@given(st.integers(0, 1000))
def test_rivals_sum_all_the_paths_of_a_text(seed):
    frames = np.insert(np.random.default_rng(seed).dirichlet([4, 4, 4], 3), 0, 0, axis=1)
    exact = {}
    for path in product((1, 2, 3), repeat=3):
        text = "".join(" ab"[letter] for letter, _ in groupby(path) if letter < 3)
        exact[text] = exact.get(text, 0) + frames[range(3), path].prod()
    found = rivals(frames, " ab")
    assert {text: found.get(text, 0) for text in exact} == pytest.approx(exact, abs=0.01)


def test_n_grams_are_a_distribution_and_prefer_what_they_saw():
    text = b"the court held that the order of the lower court was wrong " * 9 + b"though others doubted"
    grams = NGrams(**count_grams(text))
    following = grams.log_chances([b"of the " + bytes([letter]) for letter in set(text)]) - grams.log_chances(
        [b"of the "]
    )
    assert np.exp(following).sum() == pytest.approx(1, abs=0.02)
    court, conrt = grams.log_chances([b"the court", b"the conrt"])
    assert court > conrt + 5


def test_the_language_model_cannot_tell_one_number_from_another():
    assert spelling("Rs. 1,250") == spelling("Rs. 7,896")
