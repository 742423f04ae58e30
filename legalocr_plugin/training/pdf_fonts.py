"""Make the small fonts that the archive embeds.

python -m legalocr_plugin.training.pdf_fonts LIBERATION_FOLDER OUT
"""

import json
import sys
from pathlib import Path

from fontTools import subset
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from legalocr_plugin.export.archive.text_layer import ASCENT, DESCENT, WIDTH

WIN_ANSI = bytes(range(32, 256)).decode("cp1252", "replace")


def write_stand_ins(liberation: Path, out: Path) -> None:
    """Western subsets of Liberation, whose widths are those of Helvetica, Times and Courier."""
    metrics = {}
    for path in sorted(liberation.glob("Liberation*.ttf")):
        name = path.stem.removeprefix("Liberation")
        font = TTFont(path, recalcTimestamp=False)
        cutter = subset.Subsetter(
            subset.Options(hinting=False, layout_features=[], name_IDs=[0], notdef_outline=True)
        )
        cutter.populate(text=WIN_ANSI)
        cutter.subset(font)
        for record in (1, 4, 6):  # the licence reserves the original's name
            font["name"].setName(f"LegalOCR{name}", record, 3, 1, 0x409)
        font.save(out / f"{name}.ttf")
        metrics[name] = _metrics(TTFont(out / f"{name}.ttf"))
    (out / "metrics.json").write_text(json.dumps(metrics, separators=(",", ":")))


def _metrics(font: TTFont) -> dict[str, object]:
    """Each character's width, and the bytes of the file that hold its outline."""
    table, outlines, offsets = font.reader.tables["glyf"], font["glyf"], font["loca"]
    glyphs = [font.getBestCmap().get(ord(letter), ".notdef") for letter in WIN_ANSI]

    def spans(glyph: str) -> list[list[int]]:
        at, parts = font.getGlyphID(glyph), outlines[glyph].getComponentNames(outlines)
        own = [table.offset + offsets[at], table.offset + offsets[at + 1]]
        return [own, *(span for part in parts for span in spans(part))]

    return {
        "widths": [round(font["hmtx"][glyph][0] * 1000 / font["head"].unitsPerEm) for glyph in glyphs],
        "glyphs": [table.offset, table.offset + table.length],
        "spans": [spans(glyph) for glyph in glyphs],
    }


def write_blank(out: Path) -> None:
    pen = TTGlyphPen(None)
    for corner in ((0, DESCENT), (WIDTH, ASCENT)):  # no ink, but an extent for viewers to select
        pen.moveTo(corner)
        pen.lineTo((corner[0], corner[1] + 1))
        pen.closePath()
    names = [".notdef", "blank"]
    font = FontBuilder(1000, isTTF=True)
    font.updateHead(created=3_000_000_000, modified=3_000_000_000)
    font.setupGlyphOrder(names)
    font.setupCharacterMap({})
    font.setupGlyf(dict.fromkeys(names, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(names, (WIDTH, 0)))
    font.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    font.setupPost()
    font.save(out / "blank.ttf")


if __name__ == "__main__":
    write_stand_ins(Path(sys.argv[1]), Path(sys.argv[2]))
    write_blank(Path(sys.argv[2]))
