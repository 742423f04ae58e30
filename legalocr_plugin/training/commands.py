"""`legalocr train`."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from legalocr_plugin.models import COURT_MODELS
from legalocr_plugin.options import EXISTING, FOLDER, POSITIVE
from legalocr_plugin.settings import SCRIPTS
from legalocr_plugin.training import character_commands
from legalocr_plugin.training.options import TEXTS, run_options

PARTS = {
    "reader": "Train the line CNN.",
    "finder": "Train the line finder.",
    "language": "Fit the n-grams, words and sentence rules.",
    "glyph-book": "Generate the glyph engine's templates and lookup table for Telugu or Urdu.",
    "rehearsal": "Render the lines that tuning practises and checks on.",
}
TUNING_STEPS = 600
court_models = click.option(
    "--models", envvar=COURT_MODELS, show_envvar=True, required=True, type=FOLDER, help="A court's models."
)


@click.group(commands=character_commands.COMMANDS)
def train() -> None:
    """Train or fit one of the models."""


@train.command()
@click.option("--headnotes", multiple=True, required=True, type=EXISTING, help="Judgments and summaries.")
@click.option("--roles", multiple=True, required=True, type=EXISTING, help="Sentences and their roles.")
@click.option("--out", required=True, type=FOLDER)
@click.option("--seed", default=1)
def summary(headnotes: Sequence[Path], roles: Sequence[Path], out: Path, seed: int) -> None:
    """Fit the summary's weights, from .jsonl.xz files."""
    from legalocr_plugin.training.summaries import fit_summary, records

    fit_summary([*map(records, headnotes)], [*map(records, roles)], seed).save(out)


@train.command()
@click.argument("lines", type=EXISTING)
@court_models
@click.option("--steps", default=TUNING_STEPS, type=POSITIVE)
def tune(lines: Path, models: Path, steps: int) -> None:
    """Fit the reader to a folder of line images with .gt.txt files, and promote it if it is better."""
    from legalocr_plugin.training.learning import learn
    from legalocr_plugin.training.pairs import pairs_in

    with TemporaryDirectory() as scratch:
        learn(pairs_in(lines), models / "eng", Path(scratch), steps, click.echo)


@train.command()
@court_models
def rollback(models: Path) -> None:
    """Go back to the model that read before the last promotion."""
    from legalocr_plugin.training.promotion import roll_back

    click.echo(roll_back(models / "eng"))


def _from_renderings(part: str, purpose: str) -> None:
    @train.command(part, help=purpose)
    @click.option("--lang", "language", default="eng", type=click.Choice(["eng", *SCRIPTS]))
    @TEXTS
    @click.option("--lines", type=EXISTING, help="Real lines for the reader: NAME.png with NAME.gt.txt.")
    @run_options(20_000)
    def command(**options: Any) -> None:
        from legalocr_plugin.training.run import Run, train_part

        train_part(part, Run(**options), click.echo)


for name, text in PARTS.items():
    _from_renderings(name, text)
