"""The `legalocr train` commands for single characters and the boxes that hold them."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

import click

from legalocr_plugin.options import EXISTING, POSITIVE
from legalocr_plugin.training.backend import start_tensorflow
from legalocr_plugin.training.options import TEXTS, run_options, shared_options

if TYPE_CHECKING:
    from legalocr_plugin.training.script import Script


def _begin(texts: Sequence[Path], fonts: Sequence[Path], out: Path, bfloat16: bool) -> "Script":
    start_tensorflow(bfloat16)
    from legalocr_plugin.training.script import Script

    out.mkdir(parents=True, exist_ok=True)
    return Script.load("eng", texts, fonts)


@click.command()
@click.argument("chars74k", type=EXISTING)
@click.option("--epochs", default=10, type=POSITIVE)
@shared_options
def table1(chars74k: Path, epochs: int, seed: int, **run: Any) -> None:
    """Reproduce the main paper's Table 1 and figure 8 from an .npz of Chars74K."""
    faces = _begin([], **run).faces
    from legalocr_plugin.training.character_sets import load_characters, with_punctuation
    from legalocr_plugin.training.table1 import reproduce

    characters = with_punctuation(load_characters(chars74k), faces, Random(seed))
    reproduce(characters, run["out"], epochs, seed, click.echo)


@click.command()
@TEXTS
@run_options(12_000)
def glyph(steps: int, seed: int, start: Path | None, **run: Any) -> None:
    """Train the CNN of the glyph engine."""
    script = _begin(**run)
    from legalocr_plugin.training.character_courses import Glyphs, fit_characters

    fit_characters(Glyphs(script), run["out"], steps, seed, click.echo, start)


@click.command()
@click.argument("emnist", type=EXISTING)
@run_options(12_000)
def hand(emnist: Path, steps: int, seed: int, start: Path | None, **run: Any) -> None:
    """Train the CNN for hand print in boxes, from an .npz of EMNIST."""
    faces = _begin([], **run).faces
    from legalocr_plugin.training.character_courses import HandPrint, fit_characters
    from legalocr_plugin.training.character_sets import load_characters
    from legalocr_plugin.training.hands import Hands

    hands = Hands.load(run["fonts"], load_characters(emnist))
    fit_characters(HandPrint(hands, faces), run["out"], steps, seed, click.echo, start)


@click.command()
@TEXTS
@run_options(12_000)
def boxes(steps: int, seed: int, start: Path | None, **run: Any) -> None:
    """Train the CNN that finds a form's boxes."""
    script = _begin(**run)
    from legalocr_plugin.training.character_courses import BoxFinding
    from legalocr_plugin.training.fit import fit
    from legalocr_plugin.training.hands import Hands

    fit(BoxFinding(script, Hands.load(run["fonts"])), run["out"], steps, seed, click.echo, start)


COMMANDS: list[click.Command] = [boxes, glyph, hand, table1]
