"""Tuning the reader to a court's lines, and the rules for promoting it."""

import os
import subprocess
import sys
from importlib.util import find_spec
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import legalocr_plugin
from legalocr_plugin.errors import EngineFault, LegalOcrError
from legalocr_plugin.models import COURT_MODELS, SHIPPED, reader_folder
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.training.examples import examples_of, parted
from legalocr_plugin.training.pairs import pairs_in, pairs_of
from legalocr_plugin.training.trial import Comparison, Marks, Trial
from needs import SAMPLE, need
from paper import ORDER, scanned

WORDS = [word for word in SAMPLE.with_suffix(".txt").read_text().split() if word.isalpha()]


def train(*arguments, **env):
    command = [sys.executable, "-c", "from legalocr_plugin.cli import main; main()", "train", *arguments]
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, env=os.environ | env)


def write_line(stem, text, shown=None):
    picture = Image.new("L", (24 * len(text) + 60, 64), 255)
    ImageDraw.Draw(picture).text((20, 8), shown or text, 0, ImageFont.load_default(40))
    stem.parent.mkdir(exist_ok=True, parents=True)
    picture.save(stem.with_suffix(".png"))
    stem.with_suffix(".gt.txt").write_text(text)


@pytest.mark.parametrize("turn", [0, 5, 90, 180])
def test_a_corrected_page_is_cut_into_lines_that_show_their_text(file, turn):
    path = file("page.png", scanned(ORDER).convert("L").rotate(turn, expand=True, fillcolor=255))
    document, model = legalocr_plugin.read(path), line_model("eng")
    content = document.text.replace("Northfield", "Nortbfield")

    examples = list(examples_of(pairs_of("order", path, content, document.pages), model.alphabet))
    assert [each.text for each in examples] == content.splitlines()
    assert Marks.of(model, [each.plain() for each in examples]).errors.sum() <= 2


def test_transcriptions_are_taken_as_people_save_them(tmp_path):
    write_line(tmp_path / "deed/1", "The deed")
    (tmp_path / "deed/1.gt.txt").write_bytes(b"\xef\xbb\xbfThe\xc2\xa0deed \r\n")
    (tmp_path / "deed/._1.gt.txt").write_bytes(b"\0\5\x16\7\xff")
    assert [(each.document, each.text) for each in pairs_in(tmp_path)] == [("deed", "The deed")]

    (tmp_path / "deed/1.gt.txt").write_text("The deed", "utf-16")
    with pytest.raises(LegalOcrError, match=r"1\.gt\.txt: it is not UTF-8"):
        list(pairs_in(tmp_path))
    (tmp_path / "deed/1.png").unlink()
    with pytest.raises(LegalOcrError, match="has no picture"):
        list(pairs_in(tmp_path))


def test_documents_are_held_back_whole_and_stay_so():
    lines = [SimpleNamespace(document=f"deed {n // 5}") for n in range(400)]
    (taught, held_back), (_, later) = (
        [{each.document for each in part} for part in parted(some)] for some in (lines[:200], lines)
    )
    assert not taught & held_back and held_back < later and len(taught) > len(held_back)
    with pytest.raises(LegalOcrError, match="50 usable lines from 1 documents"):
        parted(lines[:1] * 50)


def comparison(errors=0, known=0, year="2017"):
    """Each of 20 lines changes by so much."""
    before = Marks(np.full(20, 5), np.full(20, 5), [{"2017"}] * 20, [{"2017"}] * 20)
    return Comparison(before, Marks(before.errors + errors, before.known + known, [{year}] * 20, []), 900)


@pytest.mark.parametrize(
    ("held_back", "standard", "objection"),
    [
        (comparison(-1), comparison(), ""),
        (comparison(), comparison(-1), "not clearly better"),
        (comparison(-4), comparison(1), "worse on the standard check"),
        (comparison(-4, known=-1), comparison(), "fewer real words"),
        (comparison(-4, year="2071"), comparison(), "changes numbers"),
    ],
)
def test_what_stands_in_the_way_of_promotion(held_back, standard, objection):
    found = list(Trial(held_back, standard).objections())
    assert len(found) == bool(objection) and objection in "".join(found)


def test_a_strange_letter_is_learnt_promoted_and_rolled_back(tmp_path, monkeypatch):
    need(find_spec("tensorflow"), "the train extra")
    rng, models = Random(0), tmp_path / "models"
    for number in range(80):
        text = " ".join(rng.choices(WORDS, k=6))
        write_line(tmp_path / f"lines/{number}", text, text.replace("e", "©"))
    write_line(tmp_path / "unseen", "the defence rested here", "th© d©f©nc© r©st©d h©r©")
    monkeypatch.setenv(COURT_MODELS, str(models))

    def reads_it():
        return legalocr_plugin.read(tmp_path / "unseen.png").text == "the defence rested here"

    assert "was not promoted" in train("tune", tmp_path / "lines", "--steps", 1).stdout
    assert not reads_it() and not models.exists()
    assert "reads from now on" in (run := train("tune", tmp_path / "lines", "--steps", 150)).stdout, run
    assert reads_it() and not run.stderr
    assert "The shipped model reads" in train("rollback").stdout
    assert not reads_it()
    assert "nothing to roll back" in train("rollback").stderr


def test_models_in_a_newer_format_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(COURT_MODELS, str(tmp_path))
    assert reader_folder("eng") == SHIPPED / "eng"
    (tmp_path / "eng").mkdir()
    (tmp_path / "eng/models.json").write_text('{"format": 2}')
    with pytest.raises(EngineFault, match="newer LegalOCR"):
        reader_folder("eng")


def test_without_tensorflow_the_message_says_what_to_install(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.modules.update(tensorflow=None, fontTools=None)"
    )
    run = train("tune", tmp_path, "--models", tmp_path, PYTHONPATH=str(tmp_path))
    assert run.returncode == 1 and 'pip install ".[train]"' in run.stderr
