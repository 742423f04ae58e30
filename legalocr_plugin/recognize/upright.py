"""Turn a page upright and find its lines, for whichever engine is to read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar

from legalocr_plugin.pixels import Grey, Ink
from legalocr_plugin.segment.clean import to_ink, working_scale
from legalocr_plugin.segment.lines import Found, Trace, find_lines
from legalocr_plugin.segment.marks import USUAL_CAP_HEIGHT
from legalocr_plugin.segment.view import View

TOLERABLE_SKEW = 2.0  # degrees; up to here each line is levelled on its own, which is cheaper
EASY_CAP_HEIGHTS = 6.5, 20  # in the line finder's pixels
CUTTING, GLANCE_SCALE = 200, 0.5  # pixels across; small enough to be cheap
TITLE_SCALE, TITLE_CAP_HEIGHT = 1 / 4, 30


class SeenLine(Protocol):
    @property
    def trace(self) -> Trace: ...

    @property
    def sure_letters(self) -> float: ...


L = TypeVar("L", bound=SeenLine)


class Reader(Protocol[L]):
    def look(self, ink: Ink, traces: Sequence[Trace]) -> list[L]: ...
    def upside_down(self, lines: Sequence[L]) -> bool: ...


@dataclass(frozen=True)
class Upright(Generic[L]):
    view: View
    scale: float
    found: Found
    lines: list[L]


def upright_parts(grey: Grey, reader: Reader[L]) -> Iterator[Upright[L]]:
    """The body of the page, then each region that runs across it."""
    view = View(to_ink(grey))
    scale = _first_scale(view.ink)
    found = find_lines(view.ink, scale)
    if found.mostly_sideways:
        view = view.levelled(90)
        found = find_lines(view.ink, scale)
    body = _upright(view, scale, found, reader)
    yield body
    for region in body.found.sideways:
        if sum(region.overlap(line.trace.box) for line in body.lines) > 0.3 * region.area:
            continue  # the stems of a large title
        side = body.view.cut(region).levelled(270)
        scale = body.scale * 1.4  # margins hold small print
        part = _upright(side, scale, find_lines(side.ink, scale), reader)
        # One or two letters across the page are a loop of a signature.
        yield replace(
            part, lines=[line for line in part.lines if line.trace.length > 3 * line.trace.cap_height]
        )


def looked_at(view: View, scale: float, reader: Reader[L]) -> Upright[L]:
    """A view that is known to be upright."""
    found = find_lines(view.ink, scale)
    return Upright(
        view, scale, found, _with_titles(view, scale, found, reader.look(view.ink, found.traces), reader)
    )


def _first_scale(ink: Ink) -> float:
    """The size of a cutting says nothing about that of its print, so it gets a glance first."""
    usual = working_scale(ink.shape)
    if min(ink.shape) > CUTTING:
        return usual
    glance = find_lines(ink, GLANCE_SCALE)
    level = glance.traces and not glance.mostly_sideways
    return min(usual, USUAL_CAP_HEIGHT / glance.cap_height) if level else usual


def _upright(view: View, scale: float, found: Found, reader: Reader[L]) -> Upright[L]:
    """Size the text for the finder, deskew it, and turn it over if it reads better so."""
    resize = found.traces and not EASY_CAP_HEIGHTS[0] < found.cap_height * scale < EASY_CAP_HEIGHTS[1]
    deskew = abs(found.skew) > TOLERABLE_SKEW
    if resize:
        scale = min(USUAL_CAP_HEIGHT / found.cap_height, 2.5 * scale)
    if deskew:
        view = view.levelled(found.skew)
    if resize or deskew:
        found = find_lines(view.ink, scale)
    lines = reader.look(view.ink, found.traces)
    if reader.upside_down(lines):
        return looked_at(view.levelled(180), scale, reader)
    return Upright(view, scale, found, _with_titles(view, scale, found, lines, reader))


def _with_titles(view: View, scale: float, found: Found, lines: list[L], reader: Reader[L]) -> list[L]:
    """Letters too large for the finder, as on an exhibit's cover, are found from further away."""
    distant = find_lines(found.small, TITLE_SCALE, TITLE_CAP_HEIGHT).traces
    for title in reader.look(view.ink, [trace.scaled(1 / scale) for trace in distant]):
        area = title.trace.box.grown(0.1 * title.trace.cap_height)
        inside = [line for line in lines if area.contains(line.trace.box.centre)]
        if title.sure_letters > max(0.5, sum(line.sure_letters for line in inside)):
            lines = [title, *(line for line in lines if line not in inside)]
    return lines
