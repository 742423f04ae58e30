"""What was read. Everything after recognition knows a file only through these records."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from legalocr_plugin.form_fields import written
from legalocr_plugin.geometry import Box, quarter_turn

PAGE_BREAK = "\f"
DOUBTFUL = 0.9  # a word with less confidence is worth a look


class Join(StrEnum):
    """How a word that ends a line in a hyphen goes on in the next."""

    NONE = "none"
    WHOLE = "whole"  # juris-diction: the hyphen is the printer's
    HYPHENATED = "hyphenated"  # self-employed: the hyphen is the word's


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    box: Box  # in the page's pixels, from above the capitals to below the descenders
    confidence: float  # the chance that the text is right, but for case and the punctuation around it
    digital: bool = False  # taken from the PDF's own text
    join: Join = Join.NONE
    boxed: bool = False  # filled into a form's boxes; such words end their line, after their label


@dataclass(frozen=True, slots=True)
class Line:
    words: tuple[Word, ...]
    height: float  # of its words' boxes, were the line level
    angle: float = 0.0  # its direction, in degrees clockwise from left-to-right

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.marked)

    @property
    def marked(self) -> tuple[Word, ...]:
        """Its words as they stand in the text, where a boxed value is in brackets."""
        if not (value := [word for word in self.words if word.boxed]):
            return self.words
        texts = written(" ".join(word.text for word in value)).split()
        return (*self.words[: -len(value)], *(replace(w, text=t) for w, t in zip(value, texts, strict=True)))

    @property
    def box(self) -> Box:
        return Box.around(word.box for word in self.words)


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a heading, or a run of table rows."""

    lines: tuple[Line, ...]

    @property
    def text(self) -> str:
        """A line of text for each line, with a broken word made whole where it began."""
        text, join = "", Join.NONE
        for line in self.lines:
            words = [word.text for word in line.marked]
            if join is not Join.NONE:
                text = (text[:-1] if join is Join.WHOLE else text) + words.pop(0)
            text += "\n" * bool(text and words) + " ".join(words)
            join = line.words[-1].join
        return text


@dataclass(frozen=True, slots=True)
class Reading:
    """What an engine makes of a page image: lines in any order."""

    lines: tuple[Line, ...] = ()
    unread: tuple[Box, ...] = ()  # writing that it could not read
    lacks: str = ""  # the language of that writing, if a model could read it and was not asked to

    @classmethod
    def joined(cls, readings: Sequence["Reading"]) -> "Reading":
        lines = tuple(line for reading in readings for line in reading.lines)
        return cls(lines, tuple(box for reading in readings for box in reading.unread))


class Layer(StrEnum):
    """What became of text that a PDF page had but did not show."""

    NONE = "none"
    KEPT = "kept"  # an earlier OCR layer that we could not better
    REPLACED = "replaced"  # an earlier OCR layer of invisible text
    BURIED = "buried"  # replaced too, but it was ordinary text with the scan painted over it
    SCRAMBLED = "scrambled"  # visible text that extracts as nonsense


@dataclass(frozen=True, slots=True)
class Page:
    number: int  # from 1
    width: int  # in pixels, as a viewer shows the page
    height: int
    blocks: tuple[Block, ...] = ()
    unread: tuple[Box, ...] = ()
    layer: Layer = Layer.NONE
    concealed: bool = False  # the file holds text under a box or a redaction mark
    failure: str = ""  # why the page was not read, if it was not
    lacks: str = ""  # a language that it is in, and that should be added to the settings

    @property
    def lines(self) -> Iterator[Line]:
        return (line for block in self.blocks for line in block.lines)

    @property
    def words(self) -> Iterator[Word]:
        return (word for line in self.lines for word in line.words)

    @property
    def has_scanned_words(self) -> bool:
        return not all(word.digital for word in self.words)

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks)


@dataclass(frozen=True, slots=True)
class Document:
    pages: tuple[Page, ...]
    source: Path

    @property
    def words(self) -> Iterator[Word]:
        return (word for page in self.pages for word in page.words)

    @property
    def text(self) -> str:
        return f"\n{PAGE_BREAK}".join(page.text for page in self.pages)


def main_direction(lines: Iterable[Line]) -> int:
    """The quarter turn in which most of the words run."""
    turns = Counter(quarter_turn(line.angle) for line in lines for _ in line.words)
    return turns.most_common(1)[0][0] if turns else 0
