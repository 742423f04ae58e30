"""Font files as caches of rendered glyphs, all with capitals of the same height."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import filter as matching
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.pixels import Ink
from legalocr_plugin.recognize.cut import Cut
from legalocr_plugin.segment.lines import find_lines
from legalocr_plugin.segment.marks import USUAL_CAP_HEIGHT

MASTER_CAP_HEIGHT = 32  # 11-point type at 300 dpi
NON_JOINER = "\u200c"


@dataclass(frozen=True)
class Glyph:
    ink: Ink
    left: int  # from the pen
    top: int  # from the baseline, so mostly negative
    advance: float


class Face:
    def __init__(self, path: Path, letters: str = "") -> None:
        self.path = path
        self.letters = letters  # of a foreign face
        self.characters = frozenset(map(chr, TTFont(path, lazy=True).getBestCmap()))
        probe = ImageFont.truetype(path, 200)
        cap_height = -probe.getbbox("H", anchor="ls")[1] if "H" in self.characters else 140
        self._font = ImageFont.truetype(path, 200 * MASTER_CAP_HEIGHT / cap_height)
        self._glyphs: dict[tuple[str, float], Glyph] = {}
        self.monospaced = not letters and probe.getlength("i") == probe.getlength("m")
        self._drop = 0

    def measure(self, specimen: str, cut: Cut) -> None:
        """A script without capitals takes the size and the baseline that the line finder sees in it."""
        self.monospaced = False
        for _ in range(4):
            line = self.glyph(specimen)
            page = np.pad(line.ink, 2 * MASTER_CAP_HEIGHT)
            found = find_lines(page, USUAL_CAP_HEIGHT / MASTER_CAP_HEIGHT).traces
            trace = cut.placed(page, max(found, key=lambda each: each.length))
            scale = MASTER_CAP_HEIGHT / trace.cap_height
            seen = trace.baseline[:, 1].mean() - 2 * MASTER_CAP_HEIGHT + line.top - self._drop
            self._font, self._drop = (
                self._font.font_variant(size=self._font.size * scale),
                -round(seen * scale),
            )
            self._glyphs.clear()

    def has(self, text: str) -> bool:
        return self.characters.issuperset(text.rstrip(NON_JOINER))

    def glyph(self, text: str, scale: float = 1.0) -> Glyph:
        """A character, a ligature or a whole shaped word."""
        if (text, scale) not in self._glyphs:
            font = self._font.font_variant(size=self._font.size * scale) if scale != 1 else self._font
            left, top, right, bottom = map(int, font.getbbox(text, anchor="ls"))
            image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
            ImageDraw.Draw(image).text((-left, -top), text, 255, font, anchor="ls")
            self._glyphs[text, scale] = Glyph(np.asarray(image), left, top + self._drop, font.getlength(text))
        return self._glyphs[text, scale]


class FaceGroups:
    """The weighted groups of a script file, resolved against the font folders."""

    def __init__(self, groups: Sequence[dict[str, Any]], folders: Iterable[Path]) -> None:
        paths = {path.name: path for folder in folders for path in sorted(folder.rglob("*.*"))}
        globs = [glob for group in groups for glob in group["files"]]
        if missing := [glob for glob in globs if not matching(paths, glob)]:
            raise LegalOcrError(
                f"fonts not found: {', '.join(missing)}. "
                "Install those that docs/training.md lists, or name their folder with --fonts."
            )
        self._weights = [group["weight"] for group in groups]
        self._groups = [
            [
                Face(paths[name], group.get("letters", ""))
                for glob in group["files"]
                for name in sorted(matching(paths, glob))
            ]
            for group in groups
        ]

    def __iter__(self) -> Iterator[Face]:
        return (face for group in self._groups for face in group)

    @property
    def in_use(self) -> list[Face]:
        """Less those that only stand in for a missing letter."""
        return [
            face
            for group, weight in zip(self._groups, self._weights, strict=True)
            if weight
            for face in group
        ]

    def draw(self, rng: Random) -> Face:
        return rng.choice(rng.choices(self._groups, self._weights)[0])

    def draw_with(self, text: str, rng: Random) -> Face:
        """A face that has `text`, as a word processor substitutes one."""
        return rng.choice([face for face in self if face.has(text)])
