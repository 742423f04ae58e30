"""The kinds of value that the commands take."""

from pathlib import Path

import click

ANY_PATH = click.Path(path_type=Path, readable=False)  # a file that will not open must not stop the rest
FOLDER = click.Path(path_type=Path, file_okay=False)
EXISTING = click.Path(path_type=Path, exists=True)
POSITIVE = click.IntRange(min=1)
