"""The Word file: paragraphs that reflow, with the document's own short lines and page breaks."""

import re
from itertools import groupby
from typing import BinaryIO

import docx
from docx.oxml import OxmlElement
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

from legalocr_plugin.bidi import LATIN, RIGHT_TO_LEFT, runs_leftward
from legalocr_plugin.document import PAGE_BREAK
from legalocr_plugin.export.sheets import NOT_IN_XML
from legalocr_plugin.hookspecs import Content

FULL_LINE = 0.8  # of the page's usual line; after one this long the text only ran out of room
SHORTEST_FULL_LINE = 30
NEW_ITEM = re.compile(r"(\d{1,3}\.|\(?\w{1,3}\)) ")
A4, MARGIN = (Mm(210), Mm(297)), Mm(25)


def write_word_file(content: Content, out: BinaryIO) -> None:
    file = docx.Document()
    file.core_properties.title = NOT_IN_XML.sub("", content.title)[:255]
    file.core_properties.author = file.core_properties.comments = ""
    font, section = file.styles["Normal"].font, file.sections[0]
    font.name, font.size = "Times New Roman", Pt(11)
    section.page_width, section.page_height = A4
    section.left_margin = section.right_margin = MARGIN
    end = file.add_paragraph()  # adding at the end searches the whole body each time
    for number, page in enumerate(content.text.split(PAGE_BREAK)):
        for at, text in enumerate(_paragraphs(page)):
            paragraph = end.insert_paragraph_before(NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text))
            if RIGHT_TO_LEFT.search(text):
                _set_directions(paragraph)
            if number and not at:
                paragraph.paragraph_format.page_break_before = True
    end._element.getparent().remove(end._element)
    file.save(out)


def _set_directions(paragraph: Paragraph) -> None:
    """Word takes them from these marks alone, and not from the letters."""
    text = paragraph.text
    leftward = runs_leftward(text)
    paragraph.clear()
    against = LATIN if leftward else RIGHT_TO_LEFT
    for contrary, words in groupby(re.findall(r"\S+\s*", text), lambda word: bool(against.search(word))):
        paragraph.add_run("".join(words)).font.rtl = leftward != contrary
    if leftward:
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))


def _paragraphs(page: str) -> list[str]:
    lines = [" ".join(line.split()) for line in page.strip().splitlines()]
    widths = sorted(len(line) for line in lines if line) or [0]
    full = max(SHORTEST_FULL_LINE, FULL_LINE * widths[len(widths) * 3 // 4])
    # Text from an Office file has a paragraph on each line.
    flowing = (
        line + (" " if after and full <= len(line) < 200 and not NEW_ITEM.match(after) else "\n")
        for line, after in zip(lines, [*lines[1:], ""], strict=False)
    )
    return re.split(r"\n{2,}", "".join(flowing).strip())
