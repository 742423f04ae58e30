"""Readings made up from text, for the rules that need no picture."""

from legalocr_plugin.document import Block, Join, Line, Page, Word
from legalocr_plugin.geometry import Box


def page_of(text, number=1, **more):
    """A word that ends in ? is doubtful, and one that ends in - goes on in the next line."""

    def word(text, column, row):
        box = Box(100 * column, 30 * row, 100 * column + 90, 30 * row + 20)
        join = Join.WHOLE if text.endswith("-") else Join.NONE
        return Word(text.rstrip("?"), box, 0.5 if text.endswith("?") else 1.0, join=join)

    lines = [
        Line(tuple(word(each, column, row) for column, each in enumerate(line.split())), 20)
        for row, line in enumerate(text.splitlines())
    ]
    return Page(number, 1000, 1400, (Block(tuple(lines)),) if lines else (), **more)
