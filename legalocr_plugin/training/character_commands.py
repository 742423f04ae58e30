"""The `legalocr train` commands for the classifiers of single characters."""

import click

COMMANDS: list[click.Command] = []
