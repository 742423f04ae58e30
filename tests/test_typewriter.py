"""Template classifiers, and teaching them a typewriter."""

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from legalocr_plugin import Settings, read
from legalocr_plugin.errors import EngineFault, RefusedFile
from legalocr_plugin.recognize.glyph_engine import read_page
from legalocr_plugin.recognize.teach import learn
from legalocr_plugin.recognize.templates import MATCHES, linear, nonlinear
from odd_type import odd_type
from paper import ORDER, flat
from test_cli import run

OTHER_PAGE = "The tribunal heard the workmen in 2019 and made an order against the mills without reasons."


@pytest.fixture(scope="module")
def lesson():
    return np.asarray(odd_type(ORDER))


@pytest.fixture(scope="module")
def typewriter(lesson):
    return learn(lesson, ORDER)


def test_a_clerk_teaches_a_typewriter_that_the_networks_misread(file, tmp_path):
    notepad = file("page.txt", ORDER.replace(". ", ".\r\n\r\n").encode("utf-8-sig"))
    taught = run(
        "teach", file("page.png", odd_type(ORDER)), notepad, "--out", out := tmp_path / "new/odd.npz"
    )
    assert (taught.returncode, taught.stderr) == (0, "")

    other = file("other.png", odd_type(OTHER_PAGE, seed=1))
    assert flat(run("read", other, "--typewriter", out).stdout) == OTHER_PAGE
    assert Levenshtein.distance(flat(read(other, Settings(engine="glyph")).text), OTHER_PAGE) > 8


@pytest.mark.parametrize("match", MATCHES)
def test_each_template_classifier_reads_alone(lesson, match):
    reading = read_page(np.asarray(odd_type(OTHER_PAGE, seed=1)), learn(lesson, ORDER, match).templates())
    assert (
        flat(" ".join(line.text for line in sorted(reading.lines, key=lambda line: line.box.top)))
        == OTHER_PAGE
    )


def test_nonlinear_normalisation_gives_room_to_where_the_ink_is():
    ink = np.zeros((40, 40), np.uint8)
    ink[:, :10], ink[-1] = 255, 255
    assert [(way(ink)[10] > 127).sum() for way in (linear, nonlinear)] == [8, 19]


def test_a_transcription_may_have_slips(lesson, typewriter):
    careless = ORDER.replace("tribunal", "tribunel").replace(" by Northfield Mills", "") + " Sd/- Registrar"
    taught = learn(lesson, careless)
    known = {
        tile.tobytes(): letter for tile, letter in zip(typewriter.tiles, typewriter.letters, strict=True)
    }
    pairs = zip(taught.tiles, taught.letters, strict=True)
    assert [letter for tile, letter in pairs if known.get(tile.tobytes(), letter) != letter] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "has 0 characters"), (ORDER * 40, "of that one page"), (ORDER[::-1], "not match")],
)
def test_the_wrong_transcription_is_refused(lesson, text, cause):
    with pytest.raises(RefusedFile, match=cause):
        learn(lesson, text)


def test_a_blank_page_teaches_nothing():
    with pytest.raises(RefusedFile, match="not match"):
        learn(np.full((1100, 850), 255, np.uint8), ORDER)


def test_a_transcription_in_another_encoding_is_named(file, tmp_path):
    text = file("page.txt", ORDER.encode("utf-16"))
    result = run("teach", file("page.png", odd_type(ORDER)), text, "--out", tmp_path / "odd.npz")
    assert (result.returncode, result.stderr) == (
        1,
        f"legalocr: {text}: it is not UTF-8 text. Save it as UTF-8.\n",
    )


def test_a_missing_or_damaged_typewriter_is_named(file, tmp_path, typewriter):
    page = file("page.png", odd_type(ORDER))
    with pytest.raises(EngineFault, match=r"odd\.npz cannot be opened"):
        read(page, Settings(typewriter=(path := tmp_path / "odd.npz")))
    typewriter.save(path)
    for damaged in (b"", b"text", path.read_bytes()[:-200]):
        with pytest.raises(EngineFault, match="not a taught typewriter"):
            read(page, Settings(typewriter=file("odd.npz", damaged)))
