"""A page as a person sees it, for proofreading."""

from contextlib import closing
from pathlib import Path

from PIL import Image

from legalocr_plugin.intake import open_source
from legalocr_plugin.intake.pdf import PdfFile
from legalocr_plugin.settings import Settings

LONGEST_SIDE = 2400  # pixels; enough to tell a comma from a full stop in a footnote


def page_picture(path: Path, index: int, turn: int = 0) -> Image.Image:
    """Upright if its text runs at `turn`. Redaction marks are applied, as they were for reading."""
    with closing(open_source(path, Settings())) as source:
        if not 0 <= index < len(source):
            raise IndexError(index)
        if isinstance(source, PdfFile):
            picture = source.flattened(index)[0]
        else:
            picture = Image.fromarray(source.sheet(index, pictures=True).image)  # type: ignore[arg-type]
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.BILINEAR)
    return picture.rotate(turn, expand=True)
