import json
import os
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import pdfs
from needs import SAMPLE, need
from paper import ORDER, flat, printed, typed

COMMAND = [sys.executable, "-c", "from legalocr_plugin.cli import main; main()"]


def run(*arguments, command=COMMAND, **options):
    return subprocess.run([*command, *arguments], capture_output=True, encoding="utf-8", **options)


def test_read_prints_the_text_and_nothing_else(file):
    result = run("read", file("order.png", printed()))
    assert (result.returncode, flat(result.stdout), result.stderr) == (0, ORDER, "")


def test_a_refused_file_costs_one_line_and_the_others_still_run(file, tmp_path):
    result = run(
        "read", file("locked.pdf", pdfs.locked()), tmp_path / "gone.pdf", file("order.pdf", typed(ORDER))
    )
    locked, gone = result.stderr.splitlines()
    assert (result.returncode, flat(result.stdout)) == (1, ORDER)
    assert "needs a password" in locked
    assert "No such file" in gone


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (pdfs.huge_png, "289 megapixels"),
        (pdfs.huge_scan, "3,600 megapixels"),
        (pdfs.too_many_pages, "10,001 pages"),
    ],
)
def test_past_the_limits_comes_a_refusal_within_little_memory_and_time(file, make, cause):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (250 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)

    result = run("read", file("huge.pdf", make()), preexec_fn=cap)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


def test_results_overwrite_neither_an_original_nor_each_other(file, tmp_path):
    original, image = file("order.pdf", typed(ORDER)), file("order.png", printed("Another order."))
    assert run("read", original, image, "--out", tmp_path, "--format", "pdf,txt").returncode == 0
    assert original.read_bytes() == typed(ORDER)
    assert [flat((tmp_path / f"order-{n}.txt").read_text()) for n in (2, 3)] == [ORDER, "Another order."]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--format=doc", "no format called 'doc'"),
        ("--format=pdf", "--out"),
        ("--engine=magic", "no engine"),
        ("--lang=zzz", "Tesseract"),
    ],
)
def test_a_wrong_option_is_explained(option, message):
    result = run("read", SAMPLE, option)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert message in result.stderr


def test_summarize_gives_a_line_of_json_for_each_file(file):
    notepad = file(
        "notepad.TXT", SAMPLE.with_suffix(".txt").read_text().replace("\n", "\r\n").encode("utf-8-sig")
    )
    result = run("summarize", SAMPLE, SAMPLE.with_suffix(".txt"), notepad, "--json", "--words", "120")
    scan, text, saved_on_windows = (json.loads(line)["sentences"] for line in result.stdout.splitlines())
    assert text == saved_on_windows
    assert {(1, "facts"), (2, "outcome")} <= {(sentence["page"], sentence["role"]) for sentence in scan}


def test_a_terminal_gets_a_progress_bar():
    need(hasattr(os, "openpty"), "a pseudo-terminal")
    (screen, terminal), drawn = os.openpty(), b""
    subprocess.run(
        [*COMMAND, "read", SAMPLE],
        stdout=subprocess.DEVNULL,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
    )
    os.close(terminal)
    with suppress(OSError):  # how a terminal says that it has ended
        while more := os.read(screen, 4096):
            drawn += more
    assert b"1/2" in drawn


def test_inspect_writes_a_picture_of_each_stage(file, tmp_path):
    paths = run("inspect", file("order.png", printed()), "--out", tmp_path / "stages").stdout.splitlines()
    assert len({Image.open(path).tobytes() for path in paths}) >= 7
    red, green, _ = Image.open(paths[-1]).crop((200, 240, 1400, 260)).resize((1, 1)).getpixel((0, 0))
    assert green > red


def test_the_glyph_engine_reads_and_shows_a_box_for_each_character(file, tmp_path):
    page = file("order.png", printed("Appeal allowed", 300))
    assert flat(run("read", page, "--engine", "glyph").stdout) == "Appeal allowed"
    run("inspect", page, "--engine", "glyph", "--out", tmp_path)
    red = (np.asarray(Image.open(tmp_path / "7-characters.png")) == (230, 0, 0)).all(axis=2)
    insides = cv2.connectedComponentsWithStats((~red).view(np.uint8), connectivity=4)[2][2:]
    assert (insides[:, cv2.CC_STAT_AREA] > 100).sum() == len("Appealallowed")


def test_the_wheel_does_the_main_job_without_tensorflow_django_or_a_network(installed, tmp_path):
    isolated = (
        "import socket, sys; sys.modules.update(tensorflow=None, keras=None, django=None);"
        "socket.socket.connect = None;"
        "import legalocr_models, legalocr_plugin.cli as cli;"
        "print(cli.__file__, legalocr_models.__file__); cli.main()"
    )
    options = {
        "command": [sys.executable, "-c", isolated],
        "cwd": tmp_path,
        "env": os.environ | {"PYTHONPATH": str(installed)},
    }
    result = run("read", SAMPLE, "--out", "out", **options)

    assert (result.returncode, result.stderr) == (0, "")
    assert all(Path(module).is_relative_to(installed) for module in result.stdout.split())
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [
        "judgment.pdf",
        "judgment.summary.txt",
        "judgment.txt",
        "judgment.xlsx",
    ]
    assert run("read", SAMPLE, "--format", "amounts", **options).stdout.endswith("Rs. 48,500\nRs. 3,39,500\n")
