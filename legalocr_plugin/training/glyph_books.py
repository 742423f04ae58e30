"""Generate a script's templates and its lookup table, by rendering each unit and taking it apart."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch

import numpy as np

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.recognize.glyph_book import GlyphBook
from legalocr_plugin.segment.blots import Blot, blots_of, marks_around
from legalocr_plugin.training.faces import MASTER_CAP_HEIGHT, Face
from legalocr_plugin.training.script import Script, script_data

MARKS_OF_A_FACE = 250  # they repeat themselves


def generate_book(language: str, script: Script, texts: Sequence[str]) -> GlyphBook:
    if not (data := script_data(language).get("glyphs")):
        raise LegalOcrError("only Telugu and Urdu have a glyph book. Add --lang tel or --lang urd.")
    found = (unit for text in texts for unit in re.findall(data["unit"], text))
    counts = Counter(unit for unit in found if set(unit) <= set(script.alphabet)).most_common(data["units"])
    templates: dict[bytes, tuple[int, Blot, bool]] = {}
    rows = []
    for face in (f for f in script.faces.in_use if any(fnmatch(f.path.name, glob) for glob in data["faces"])):
        seen_marks = 0
        for unit, count in counts:
            if not (parts := list(_parts(face, unit, data.get("carrier", "")))):
                continue
            body, *marks = sorted(parts, key=lambda part: -part.area)
            number = templates.setdefault(body.shape.tobytes(), (len(templates), body, False))[0]
            rows.append((number, marks_around(body, marks), unit, np.log(counts[0][1] / count)))
            for mark in marks if seen_marks < MARKS_OF_A_FACE else ():
                templates.setdefault(
                    mark.shape.tobytes() + b"%d" % (4 * mark.box.top), (len(templates), mark, True)
                )
                seen_marks += 1
    _, blots, is_mark = zip(*templates.values(), strict=True)
    bodies, around, units, rarity = zip(*rows, strict=True)
    return GlyphBook(
        np.packbits([blot.shape for blot in blots], axis=2),
        np.array([blot.place for blot in blots], np.float16),
        np.array(is_mark),
        np.array(bodies),
        np.array(around, np.float16).round(2),
        np.array(units),
        np.array(rarity, np.float16),
    )


def _parts(face: Face, unit: str, carrier: str) -> Iterator[Blot]:
    """A subscript or a sign cannot be set alone. It is what it adds to the carrier, if it stands apart."""
    if not face.has(unit):
        return
    dependent = bool(carrier) and not unit[0].isalnum() and not unit.isascii()
    plain = _blots(face, carrier) if dependent else []
    both = _blots(face, carrier * dependent + unit)
    added = [
        b
        for b in both
        if not any(
            abs(b.area / each.area - 1) < 0.05 and abs(b.box.top - each.box.top) < 0.07 for each in plain
        )
    ]
    if len(both) - len(added) == len(plain):
        yield from added


def _blots(face: Face, text: str) -> list[Blot]:
    glyph = face.glyph(text)
    return blots_of(np.pad(glyph.ink, 2), 2 - glyph.top, MASTER_CAP_HEIGHT)
