"""LegalOCR: read court scans, summarise them, and export their words."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from legalocr_plugin.document import Document, Line, Page, Reading, Word
    from legalocr_plugin.errors import LegalOcrError
    from legalocr_plugin.geometry import Box
    from legalocr_plugin.hookspecs import Additions, Content, Exporter, hookimpl
    from legalocr_plugin.pipeline import read
    from legalocr_plugin.settings import Settings
    from legalocr_plugin.summary import summarize

__version__ = "0.2.0"
__all__ = [
    "Additions", "Box", "Content", "Document", "Exporter", "LegalOcrError", "Line", "Page",
    "Reading", "Settings", "Word", "hookimpl", "read", "summarize",
]  # fmt: skip

# Imported on first use, so that reading never loads NLTK, nor Paperless's web server OpenCV.
_HOMES = {
    "document": ("Box", "Document", "Line", "Page", "Reading", "Word"),
    "errors": ("LegalOcrError",),
    "hookspecs": ("Additions", "Content", "Exporter", "hookimpl"),
    "pipeline": ("read",),
    "settings": ("Settings",),
    "summary": ("summarize",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
