"""Pictures of real lines with what they say: from a folder, or from a document that a person corrected."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from legalocr_plugin.alignment import Alignment
from legalocr_plugin.corrections import verified_lines
from legalocr_plugin.document import Line, Page
from legalocr_plugin.errors import LegalOcrError, naming
from legalocr_plugin.files import text_in
from legalocr_plugin.geometry import Box
from legalocr_plugin.intake import open_source
from legalocr_plugin.pixels import Ink
from legalocr_plugin.segment.clean import to_ink
from legalocr_plugin.segment.lines import Trace, find_lines
from legalocr_plugin.segment.marks import USUAL_CAP_HEIGHT
from legalocr_plugin.segment.view import View
from legalocr_plugin.settings import Settings

TRUTH = ".gt.txt"
PICTURES = ".png", ".tif", ".tiff", ".jpg", ".jpeg", ".bin.png", ".nrm.png"
CAPS_IN_A_LINE_IMAGE = 2  # a first guess, which the line finder then refines


class Pair(NamedTuple):
    document: str  # its lines are all learnt from, or all held back
    ink: Ink
    text: str

    def trace(self) -> Trace | None:
        """From edge to edge, along the pieces of the main line: scraps of its neighbours may show too."""
        traces = find_lines(self.ink, USUAL_CAP_HEIGHT * CAPS_IN_A_LINE_IMAGE / len(self.ink)).traces
        if not traces:
            return None
        main = max(traces, key=lambda trace: trace.length)
        level = [each for each in traces if abs(each.box.bottom - main.box.bottom) < main.cap_height / 2]
        xs, ys = np.array(sorted(point for each in level for point in each.baseline.tolist())).T
        inked = np.flatnonzero(self.ink[main.box.pixels[0]].max(axis=0) >= self.ink.max() / 2)
        ends = inked.min(initial=xs[0]) - main.cap_height / 2, inked.max(initial=0) + main.cap_height / 2
        knots = np.linspace(*ends, len(xs) + 2)
        return Trace(np.stack([knots, np.interp(knots, xs, ys)], axis=1), main.cap_height)


def pairs_in(folder: Path) -> Iterator[Pair]:
    """Each NAME.gt.txt with its picture. A subfolder is a document, and so is each line outside one."""
    for truth in sorted(folder.rglob(f"[!.]*{TRUTH}")):
        pictures = (truth.with_name(truth.name.removesuffix(TRUTH) + suffix) for suffix in PICTURES)
        if not (picture := next(filter(Path.exists, pictures), None)):
            raise LegalOcrError(f"{truth} has no picture beside it. Add one, or take the file away.")
        with naming(truth):
            text = " ".join(text_in(truth).split())
        with naming(picture), closing(open_source(picture, Settings())) as source:
            grey = source.sheet(0, pictures=True).image
        if grey is not None:
            yield Pair(truth.relative_to(folder).parts[0], to_ink(grey), text)


def pairs_of(document: str, file: Path, content: str, pages: Sequence[Page]) -> Iterator[Pair]:
    """`pages` are what was read in the file, and `content` is what people have made of that."""
    with closing(open_source(file, Settings())) as source:
        for aligned in Alignment(content, pages):
            lines = verified_lines(aligned)
            if lines and (grey := source.sheet(aligned.number - 1, pictures=True).image) is not None:
                view = View(cv2.resize(to_ink(grey), (aligned.page.width, aligned.page.height)))
                yield from (Pair(document, _cut(view, line), text) for line, text in lines)


def _cut(page: View, line: Line) -> Ink:
    view = page.cut(line.box.grown(line.height)).levelled(line.angle)
    to_view = np.linalg.inv(view.to_page)
    xs, ys = np.array([word.box.moved(to_view).centre for word in line.words]).T
    first, last = (line.words[at].box.length_along(line.angle, line.height) / 2 for at in (0, -1))
    middle = Box(xs[0] - first, ys.min() - line.height / 2, xs[-1] + last, ys.max() + line.height / 2)
    return view.cut(middle.grown(0.25 * line.height)).ink.copy()
