"""Print judgment.txt and scan it to judgment.pdf, under the header that e-filing adds."""

import sys
from functools import partial
from pathlib import Path

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent / "tests"))

from paper import filing_header, paragraph, pdf_of, scanned  # noqa: E402


def draw(parts, canvas):
    top = 700
    for part in parts:
        if part[0].isdigit() or part.endswith("exist."):
            top = paragraph(canvas, part, top=top, pitch=19) - 14
            continue
        canvas.setFont("Times-Bold" if part[:8].isupper() else "Times-Roman", 13)
        for line in part.splitlines():
            canvas.drawCentredString(306, top, line)
            top -= 20
        top -= 16


parts = (HERE / "judgment.txt").read_text().strip().split("\n\n")
pages = [scanned(partial(draw, some), 300, skew) for some, skew in ((parts[:7], 0.6), (parts[7:], -0.4))]
(HERE / "judgment.pdf").write_bytes(pdf_of(*pages, dpi=300, over=filing_header))
