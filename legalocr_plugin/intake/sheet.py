"""One page as it comes out of a file, before anything is read."""

from dataclasses import dataclass
from typing import Protocol

from legalocr_plugin.document import Line
from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.pixels import Grey


@dataclass(frozen=True)
class Sheet:
    """Sizes and boxes are in the page's pixels."""

    width: int
    height: int
    image: Grey | None = None  # what is to be read; it covers the page, at any resolution
    digital: tuple[Line, ...] = ()  # text that the page shows
    hidden: tuple[Line, ...] = ()  # an earlier OCR layer
    buried: bool = False  # that layer lies under the scan
    suspect: bool = False  # the digital text may be nonsense, so the image shows it too
    concealed: bool = False


class Source(Protocol):
    def __len__(self) -> int: ...

    def sheet(self, index: int, pictures: bool) -> Sheet:
        """Safe on any thread. Without `pictures` the sheet has no image."""

    def close(self) -> None: ...


class PageTooLarge(LegalOcrError):
    def __init__(self, pixels: int, limit: int) -> None:
        super().__init__(
            f"it has {pixels / 1e6:,.0f} megapixels, and the limit is {limit / 1e6:,.0f}. "
            "Scan it at a lower resolution."
        )
