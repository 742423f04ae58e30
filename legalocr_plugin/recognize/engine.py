"""The line engine: turn the page upright, find its lines, and read them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from legalocr_plugin.document import Line, Reading
from legalocr_plugin.geometry import Box
from legalocr_plugin.pixels import Grey
from legalocr_plugin.recognize.choose import Weights
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.recognize.reader import SURE, ReadLine, first_look, settle_doubts, upside_down
from legalocr_plugin.recognize.words import reading_of
from legalocr_plugin.segment.clean import to_ink, working_scale
from legalocr_plugin.segment.leftovers import leftover_writing
from legalocr_plugin.segment.lines import Found, find_lines
from legalocr_plugin.segment.marks import USUAL_CAP_HEIGHT
from legalocr_plugin.segment.view import View

TOLERABLE_SKEW = 2.0  # degrees; up to here each line is levelled on its own, which is cheaper
EASY_CAP_HEIGHTS = 6.5, 20  # in the line finder's pixels
FAINT = 110  # of 255, after the page's contrast was stretched
TITLE_SCALE, TITLE_CAP_HEIGHT = 1 / 4, 30


@dataclass(frozen=True)
class Upright:
    view: View
    scale: float
    found: Found
    lines: list[ReadLine]


def read_page(grey: Grey, model: LineModel, weights: Weights = Weights()) -> Reading:
    parts = list(upright_parts(grey, model))
    readings = []
    for part in parts:
        settle_doubts(part.view.ink, part.lines, model, weights)
        readings += [reading_of(line, part.view) for line in _without_show_through(part)]
    unread = (*(box for reading in readings for box in reading.unread), *_leftovers(parts[0]))
    lines = (line for reading in readings for line in reading.lines)
    return Reading(tuple(line for line in lines if not _is_scrap(line, unread)), unread)


def _without_show_through(part: Upright) -> list[ReadLine]:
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


def _leftovers(body: Upright) -> Iterator[Box]:
    lines = (line.trace.box.grown(0.4 * line.trace.cap_height) for line in body.lines if line.stretches)
    accounted = [box.scaled(body.scale) for box in (*lines, *body.found.sideways)]
    for box in leftover_writing(body.found.small, accounted):
        yield box.scaled(1 / body.scale).moved(body.view.to_page)


def upright_parts(grey: Grey, model: LineModel) -> Iterator[Upright]:
    """The body of the page, then each region that runs across it."""
    view, scale = View(to_ink(grey)), working_scale(grey.shape)
    found = find_lines(view.ink, scale)
    if found.mostly_sideways:
        view = view.levelled(90)
        found = find_lines(view.ink, scale)
    body = _upright(view, scale, found, model)
    yield body
    for region in body.found.sideways:
        if sum(region.overlap(line.trace.box) for line in body.lines) > 0.3 * region.area:
            continue  # the stems of a large title
        side = body.view.cut(region).levelled(270)
        scale = body.scale * 1.4  # margins hold small print
        part = _upright(side, scale, find_lines(side.ink, scale), model)
        # One or two letters across the page are a loop of a signature.
        yield replace(
            part, lines=[line for line in part.lines if line.trace.length > 3 * line.trace.cap_height]
        )


def _upright(view: View, scale: float, found: Found, model: LineModel) -> Upright:
    """Size the text for the finder, deskew it, and turn it over if it reads better so."""
    resize = found.traces and not EASY_CAP_HEIGHTS[0] < found.cap_height * scale < EASY_CAP_HEIGHTS[1]
    deskew = abs(found.skew) > TOLERABLE_SKEW
    if resize:
        scale = min(USUAL_CAP_HEIGHT / found.cap_height, 2.5 * scale)
    if deskew:
        view = view.levelled(found.skew)
    if resize or deskew:
        found = find_lines(view.ink, scale)
    lines = first_look(view.ink, found.traces, model)
    if upside_down(lines):
        view = view.levelled(180)
        found = find_lines(view.ink, scale)
        lines = first_look(view.ink, found.traces, model)
    return Upright(view, scale, found, _with_titles(view, scale, found, lines, model))


def _with_titles(
    view: View, scale: float, found: Found, lines: list[ReadLine], model: LineModel
) -> list[ReadLine]:
    """Letters too large for the finder, as on an exhibit's cover, are found from further away."""
    distant = find_lines(found.small, TITLE_SCALE, TITLE_CAP_HEIGHT).traces
    for title in first_look(view.ink, [trace.scaled(1 / scale) for trace in distant], model):
        area = title.trace.box.grown(0.1 * title.trace.cap_height)
        inside = [line for line in lines if area.contains(line.trace.box.centre)]
        if title.sure_letters > max(0.5, sum(line.sure_letters for line in inside)):
            lines = [title, *(line for line in lines if line not in inside)]
    return lines
