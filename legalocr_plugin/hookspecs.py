"""The hooks through which LegalOCR is extended. Its own parts use them too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import BinaryIO

import pluggy

from legalocr_plugin.document import Document, Page, Reading
from legalocr_plugin.pixels import Grey
from legalocr_plugin.settings import Settings

hookspec = pluggy.HookspecMarker("legalocr")
hookimpl = pluggy.HookimplMarker("legalocr")

Value = str | int | float | bool | date | tuple[str, ...]  # a tuple is a list in a long text


@dataclass(frozen=True)
class Content:
    """A document's text, with a form feed between pages. In Paperless, a person may have corrected it."""

    title: str
    text: str
    warnings: tuple[str, ...] = ()  # what a clerk should know of the reading, a sentence each
    document: Document | None = None  # the reading itself, where it is at hand
    # As they were read, and empty if that is no longer known. `Alignment` lays the text over them.
    pages: Sequence[Page] = ()


@dataclass(frozen=True)
class Additions:
    """What to add to a consumed document. Nothing that a person entered is replaced."""

    notes: Sequence[str] = ()
    tags: Sequence[str] = ()
    fields: Mapping[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class Exporter:
    name: str  # for --format
    suffix: str
    media_type: str
    write: Callable[[Content, BinaryIO], None]
    menu_label: str = ""  # with one, it is in Paperless's Download menu, and gets no Content.document


@hookspec(firstresult=True)
def legalocr_read_page(image: Grey, settings: Settings) -> Reading | None:
    """Read a page, or return None to leave it to the next engine. Called on several threads at once."""


@hookspec
def legalocr_consumed(content: Content) -> Additions | None:
    """Paperless has stored a document, or a new version of one."""


@hookspec
def legalocr_exporters() -> Sequence[Exporter]:  # type: ignore[empty-body]
    """The formats that a document can be written in."""
