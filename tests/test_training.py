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
from legalocr_plugin.recognize.classifier import character_network
from legalocr_plugin.recognize.ctc import best_path
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.writing import Writing
from legalocr_plugin.segment import box_marks, marks
from legalocr_plugin.training import hands
from legalocr_plugin.training.character_sets import load_characters
from legalocr_plugin.training.faces import FaceGroups
from legalocr_plugin.training.glyph_samples import glyph_samples
from legalocr_plugin.training.hand_samples import hand_samples
from legalocr_plugin.training.hands import Hands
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


def train(out, steps, part="reader"):
    """In a process of its own, with a checkpoint at every second step and a level learning rate."""
    code = (
        "import sys, test_training; from legalocr_plugin import cli;"
        "from legalocr_plugin.training import fit;"
        "test_training.Script.load = lambda *_: test_training.small_script();"
        "fit.CHECKPOINT_STEPS, fit.HELD_OUT_BATCHES, fit.pace = 2, 1, lambda *_: 1; cli.main()"
    )
    options = ["--text", SAMPLE.with_suffix(".txt"), "--fonts", FONTS[0], "--out", out, f"--steps={steps}"]
    command = [sys.executable, "-c", code, "train", part, *options]
    return subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, text=True)


def history(out, steps):
    run = train(out, steps)
    assert run.returncode == 0, run.stderr
    return np.loadtxt(out / "reader.csv", delimiter=",", skiprows=1, ndmin=2)[:, [0, 2, 3]]


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    need(find_spec("tensorflow"), "the train extra")
    unbroken = history(tmp_path / "unbroken", 4)
    history(tmp_path / "resumed", 2)
    assert "holds the run of another network" in train(tmp_path / "resumed", 4, "finder").stderr

    assert history(tmp_path / "resumed", 4) == pytest.approx(unbroken, rel=1e-3)
    assert unbroken[1, 2] < unbroken[0, 2]
    assert (tmp_path / "resumed/reader.png").exists()
    output = Network(tmp_path / "resumed/reader.tflite")(np.zeros((32, 64), np.uint8))
    assert output.shape == (1, 16, 97 + 1 + 3)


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


def small_hands():
    return Hands({}, {}, dict.fromkeys(hands.ALPHABET, ("4049",)) | hands.hand_data()["strokes"])


def test_rendered_characters_are_what_their_labels_say():
    script, writers, rng = small_script(), small_hands(), Random(0)
    glyphs = [glyph_samples(script, rng) for _ in range(30)]
    written = [hand_samples(writers, script.faces, rng)[:2] for _ in range(60)]
    for model, samples, among in ("glyph", glyphs, 100), ("hand", written, 10):
        tiles, classes = map(np.concatenate, zip(*samples, strict=True))
        read = character_network(model).log_chances(tiles)[:, :among].argmax(axis=1)
        assert np.mean((read == classes)[classes < among]) > 0.85


def test_the_character_commands_write_models_that_run_and_a_table(tmp_path):
    need(find_spec("tensorflow"), "the train extra")
    images = np.full((300, 28, 28), 255, np.uint8)
    images[::2, 4:24, 12:16] = images[1::2, 12:16, 4:24] = 0
    images[:100, 0] = np.random.default_rng(0).integers(200, 255, (100, 28))
    np.savez(data := tmp_path / "characters.npz", images=images, labels=["1", "_"] * 150)
    text = ["--text", str(SAMPLE.with_suffix(".txt")), "--steps=1"]
    commands = (
        ["glyph", *text],
        ["boxes", *text],
        ["hand", str(data), "--steps=1"],
        ["table1", str(data), "--epochs=2"],
    )
    code = (
        "import test_training as t; from legalocr_plugin import cli;"
        "from legalocr_plugin.training import fit, table1;"
        "t.Script.load, t.Hands.load = lambda *_: t.small_script(), lambda *_: t.small_hands();"
        "fit.HELD_OUT_BATCHES, table1.FOLDS, table1.PUBLISHED = 1, 2, (90, 98);"
        f"[cli.train([*each, '--out={tmp_path}/' + each[0]], standalone_mode=False)"
        f" for each in {commands}]"
    )
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent, check=True, capture_output=True)

    tiles = np.zeros((3, 32, 32), np.uint8)
    for model in ("glyph", "hand"):
        assert (
            Network(tmp_path / f"{model}/{model}.tflite").each(tiles)[:, 0, 0].shape
            == character_network(model).logits(tiles).shape
        )
    assert Network(tmp_path / "boxes/boxes.tflite")(np.zeros((32, 64), np.uint8)).shape == (
        8,
        16,
        box_marks.MARKS,
    )
    rows = [
        line.strip("| ").split(" | ") for line in (tmp_path / "table1/table1.md").read_text().splitlines()[2:]
    ]
    means = {row[0]: float(row[-1]) for row in rows}
    assert means["As published"] == 94
    assert means["Section 3.6, all test images"] > 50
    assert means["Section 3.6, without duplicates"] != means["Section 3.6, all test images"]
    assert (tmp_path / "table1/figure8.png").exists()


def test_a_file_that_is_no_character_set_is_named(file):
    with pytest.raises(LegalOcrError, match=r"set\.npz is not an \.npz file with the arrays"):
        load_characters(file("set.npz", b"text"))


def test_missing_fonts_are_named():
    with pytest.raises(LegalOcrError, match=r"fonts not found: .*Courier Prime\.otf"):
        Script.load("eng", [], FONTS)
