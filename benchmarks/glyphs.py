"""Errors and CPU time of the glyph engine on whole pages, beside the line engine's.

    glyphs.py PAGES SCORER SET...

PAGES and SCORER are as for accuracy.py.
"""

import runpy
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import LEGALOCR, images, run, table

scorer = runpy.run_path(sys.argv[2])


def measured(pages: Path, engine: str) -> list[object]:
    with TemporaryDirectory() as out:
        files = images(pages)
        cost = run(LEGALOCR, "read", *files, "--jobs=1", "--format=tsv", "--engine", engine, "--out", out)
        errors = scorer["percentages"](sum(scorer["score_set"](pages, Path(out)).values(), Counter()))
    return [pages.name, engine, 100 - errors["cer"], errors["missed"], errors["junk"], cost.cpu / len(files)]


table(
    ["Set", "Engine", "Characters right, %", "Missed words, %", "Junk words, %", "CPU s a page"],
    (measured(Path(sys.argv[1], name), engine) for name in sys.argv[3:] for engine in ("glyph", "line")),
)
