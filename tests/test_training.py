"""`legalocr train`, for a few steps, in whichever font the tests' own PDF library brings."""

import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np
import pytest
import reportlab

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.network import Network
from legalocr_plugin.recognize.ctc import best_path
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment import marks
from legalocr_plugin.training.faces import FaceGroups
from legalocr_plugin.training.line_samples import render_sample
from legalocr_plugin.training.page_samples import page_batch
from legalocr_plugin.training.prose import Prose
from legalocr_plugin.training.script import Script
from needs import SAMPLE, need

FONTS = [Path(reportlab.__file__).parent / "fonts"]


def small_script():
    alphabet = "".join(map(chr, range(32, 127))) + "éÉ"
    faces = FaceGroups([{"weight": 1, "files": ["Vera*.ttf"]}], FONTS)
    foreign = FaceGroups([{"weight": 1, "files": ["VeraIt.ttf"], "letters": "¥¤µ"}], FONTS)
    return Script(
        alphabet, faces, foreign, Prose([SAMPLE.with_suffix(".txt").read_text()], alphabet, ["99/9999"])
    )


def train(out, steps):
    """In a process of its own, with a checkpoint at every second step and a level learning rate."""
    code = (
        "import sys, test_training; from legalocr_plugin import cli;"
        "from legalocr_plugin.training import fit;"
        "test_training.Script.load = lambda *_: test_training.small_script();"
        "fit.CHECKPOINT_STEPS, fit.HELD_OUT_BATCHES, fit.pace = 2, 1, lambda *_: 1; cli.main()"
    )
    options = [
        "reader",
        "--text",
        SAMPLE.with_suffix(".txt"),
        "--fonts",
        FONTS[0],
        "--out",
        out,
        "--steps",
        str(steps),
    ]
    subprocess.run(
        [sys.executable, "-c", code, "train", *options],
        cwd=Path(__file__).parent,
        check=True,
        capture_output=True,
    )
    return np.loadtxt(out / "reader.csv", delimiter=",", skiprows=1, ndmin=2)[:, [0, 2, 3]]


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    need(find_spec("tensorflow"), "the train extra")
    unbroken = train(tmp_path / "unbroken", 4)
    train(tmp_path / "resumed", 2)

    assert train(tmp_path / "resumed", 4) == pytest.approx(unbroken, rel=1e-3)
    assert unbroken[1, 2] < unbroken[0, 2]
    assert (tmp_path / "resumed/reader.png").exists()
    assert Network(tmp_path / "resumed/reader.tflite")(np.zeros((32, 64), np.uint8)).shape == (
        1,
        16,
        97 + 1 + 3,
    )


def test_rendered_lines_say_what_their_labels_say():
    script, rng, model = small_script(), Random(0), line_model("eng")
    samples = [render_sample(script, 300, Writing.LEGIBLE, rng) for _ in range(60)]
    frames = model.read([sample.crop for sample in samples])
    texts = [
        " ".join(stretch.text for stretch in best_path(each.letters, model.alphabet)).strip()
        for each in frames
    ]
    assert sum(text == sample.text for text, sample in zip(texts, samples, strict=True)) > 35


def test_the_finders_targets_lie_on_ink_and_follow_the_seed():
    images, targets = page_batch(small_script(), 8, Random(0))
    cells = images.reshape(8, -1, marks.ROW, 256 // marks.CELL, marks.CELL).mean(axis=(2, 4))
    core = targets[..., marks.CORE] > 0.5
    assert cells[core].mean() > 2 * cells[~core].mean()
    assert (page_batch(small_script(), 8, Random(0)).images == images).all()


def test_missing_fonts_are_named():
    with pytest.raises(LegalOcrError, match=r"fonts not found: .*Courier Prime\.otf"):
        Script.load("eng", [], FONTS)
