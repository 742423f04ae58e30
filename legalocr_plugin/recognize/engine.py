"""The line engine: turn the page upright, find its lines, and read them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from legalocr_plugin.document import Line, Reading
from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Grey
from legalocr_plugin.recognize.choose import Weights
from legalocr_plugin.recognize.crop import FRAME_WIDTH
from legalocr_plugin.recognize.missing import missing_language
from legalocr_plugin.recognize.model import line_model
from legalocr_plugin.recognize.reader import SURE, LineReader, ReadLine, settle_doubts
from legalocr_plugin.recognize.scripts import ScriptReader
from legalocr_plugin.recognize.upright import Upright, looked_at, upright_parts
from legalocr_plugin.recognize.words import reading_of
from legalocr_plugin.segment.edges import likely_boxes
from legalocr_plugin.segment.leftovers import leftover_writing
from legalocr_plugin.settings import SCRIPTS

if TYPE_CHECKING:
    from legalocr_plugin.recognize.forms import Form

CLOSEST_BOXES = 1.3  # in cap heights
FAINT = 110  # of 255, after the page's contrast was stretched


def read_page(grey: Grey, languages: Sequence[str] = ("eng",), weights: Weights = Weights()) -> Reading:
    scripts = [line_model(language) for language in SCRIPTS if language in languages]
    first = line_model("eng") if "eng" in languages else scripts[0]
    reader = ScriptReader(first, scripts) if scripts else LineReader(first)
    body, *margins = upright_parts(grey, reader)
    if form := find_form(body):
        body = looked_at(form.without_boxes(), body.scale, reader)
    reading = _reading([body, *margins], weights)
    reading = form.filled_in(reading, line_model("eng")) if form else reading
    return replace(reading, lacks=missing_language(body.view.ink, body.lines, languages))


def find_form(body: Upright[ReadLine]) -> "Form | None":
    printed = (line.trace.box.grown(0.5 * line.trace.cap_height) for line in body.lines if _is_print(line))
    likely = likely_boxes(body.found.small, (box.scaled(body.scale) for box in printed))
    places = [place for box in likely if not _holds_words(place := box.scaled(1 / body.scale), body.lines)]
    if not places:
        return None
    from legalocr_plugin.recognize.forms import form_on

    return form_on(body.view, body.scale, body.found.skew, places)


def _is_print(line: ReadLine) -> bool:
    """It reads well, and its letters are closer than boxes would let them be."""
    letters = sum(len(stretch.text) + 1 for stretch in line.stretches if stretch.chance > 0.5)
    return letters * CLOSEST_BOXES * line.trace.cap_height > line.trace.length


def _holds_words(place: Box, lines: Iterable[ReadLine]) -> bool:
    """A sure word that is narrower than one of these three boxes makes them the cells of a table."""
    return any(
        place.left < left < right < min(place.right, left + place.width / 5)
        for line in lines
        if place.top < line.trace.baseline[0, 1] < place.bottom
        for word in line.stretches
        if word.chance >= SURE and len(word.text) > 1
        for left, right in [(line.x_of(word.frames[at] * FRAME_WIDTH) for at in (0, -1))]
    )


def _reading(parts: list[Upright[ReadLine]], weights: Weights) -> Reading:
    readings = []
    for part in parts:
        for model in dict.fromkeys(line.model for line in part.lines):
            settle_doubts(part.view.ink, [line for line in part.lines if line.model is model], model, weights)
        readings += [reading_of(line, part.view) for line in _without_show_through(part)]
    unread = (*(box for reading in readings for box in reading.unread), *_leftovers(parts[0]))
    lines = (line for reading in readings for line in reading.lines)
    return Reading(tuple(line for line in lines if not _is_scrap(line, unread)), unread)


def _without_show_through(part: Upright[ReadLine]) -> list[ReadLine]:
    """Faint lines that do not read are the back of the leaf, and so is the odd word there that does."""
    faint = [line for line in part.lines if part.view.ink[line.trace.box.pixels].max(initial=0) < FAINT]

    def reads(lines: list[ReadLine]) -> bool:
        return sum(stretch.chance - 0.5 for line in lines for stretch in line.stretches) > 0

    fewest = 0 if reads(faint) else 10
    return [
        line for line in part.lines if line not in faint or (reads([line]) and line.sure_letters >= fewest)
    ]


def _is_scrap(line: Line, unread: Iterable[Box]) -> bool:
    """A doubtful letter or two beside unread writing is a piece of that writing."""
    doubtful = len(line.text) <= 2 and line.words[0].confidence < SURE
    return doubtful and any(line.box.grown(line.height / 2).overlap(box) for box in unread)


def _leftovers(body: Upright[ReadLine]) -> Iterator[Box]:
    read = (line for line in body.lines if line.stretches)
    lines = (
        line.trace.box.grown((0.4 if line.model.english else 0.9) * line.trace.cap_height) for line in read
    )
    accounted = [box.scaled(body.scale) for box in (*lines, *body.found.sideways)]
    for box in leftover_writing(body.found.small, accounted):
        yield box.scaled(1 / body.scale).moved(body.view.to_page)
