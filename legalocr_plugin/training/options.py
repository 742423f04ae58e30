"""The options that the training commands share."""

from collections.abc import Callable

import click

from legalocr_plugin.options import EXISTING, FOLDER, POSITIVE

Command = Callable[..., None]
TEXTS = click.option("--text", "texts", multiple=True, required=True, type=EXISTING, help=".txt or .txt.xz.")


def shared_options(command: Command) -> Command:
    for option in (
        click.option("--bfloat16", is_flag=True, help="Faster on processors that have it; slower on others."),
        click.option("--seed", default=1),
        click.option("--out", required=True, type=FOLDER, help="The folder for the results."),
        click.option(
            "--fonts", multiple=True, default=["/usr/share"], type=EXISTING, help="A folder to search."
        ),
    ):
        command = option(command)
    return command


def run_options(usual_steps: int) -> Callable[[Command], Command]:
    start = click.option("--start", type=EXISTING, help="Keras weights to begin from.")
    steps = click.option("--steps", default=usual_steps, type=POSITIVE)
    return lambda command: shared_options(steps(start(command)))
