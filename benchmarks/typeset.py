"""Pages with a known text, for what has no real scans: set in a font, shaped, and scanned."""

import textwrap
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from legalocr_plugin.bidi import runs_leftward

LINES, LETTERS, SIZE, MARGIN = 30, 66, 50, 260


def scan(words: list[str], font: str | Path, path: Path, dpi: int = 300, wear: float = 1) -> str:
    """A page from somewhere in the words, chosen by its name. Returns its text."""
    rng, face = Random(path.name), ImageFont.truetype(font, SIZE)
    start = rng.randrange(len(words) - 1000)
    lines = textwrap.wrap(" ".join(words[start : start + 1000]), LETTERS, break_on_hyphens=False)
    pitch = max(88, round(1.15 * np.ptp(face.getbbox(" ".join(lines[:9]))[1::2])))
    lines = lines[: min(LINES, 2700 // pitch)]
    page, leftward = Image.new("L", (2550, 3300), 255), runs_leftward(" ".join(lines))
    x, anchor, direction = (page.width - MARGIN, "rs", "rtl") if leftward else (MARGIN, "ls", None)
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((x, 350 + pitch * row), line, 0, face, anchor, direction=direction)
    page = page.rotate(rng.uniform(-1, 1), Image.BICUBIC, fillcolor=255)
    page = page.filter(ImageFilter.GaussianBlur(1.2 * wear)).resize((round(8.5 * dpi), 11 * dpi), Image.BOX)
    noise = np.random.default_rng(start).standard_normal(page.size[::-1], np.float32) * 14 * wear
    Image.fromarray(np.asarray(page) + noise > rng.uniform(140, 175)).save(path, dpi=(dpi, dpi))
    return "\n".join(lines)


def words_in(text: str, font: str | Path) -> list[str]:
    """Those that the font can set."""
    from fontTools.ttLib import TTFont

    known = set(map(chr, TTFont(font).getBestCmap()))
    return [word for word in text.split() if known.issuperset(word)]


if __name__ == "__main__":  # typeset.py TEXT OUT PAGES DPI WEAR FONT...
    import sys

    from legalocr_plugin.training.prose import read_corpus

    source, out, pages, dpi, wear, *fonts = sys.argv[1:]
    Path(out).mkdir(parents=True, exist_ok=True)
    for font in fonts:
        words = words_in(read_corpus([Path(source)])[0], font)
        for path in (Path(out, f"{Path(font).stem}-{number}.png") for number in range(int(pages))):
            path.with_suffix(".gt.txt").write_text(scan(words, font, path, int(dpi), float(wear)), "utf-8")
