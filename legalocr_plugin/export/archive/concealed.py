"""Keep text that lies under a box or a redaction mark out of the archive."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

import pikepdf

from legalocr_plugin.document import Document, Page
from legalocr_plugin.export.archive import strip
from legalocr_plugin.export.archive.pictures import show_only
from legalocr_plugin.intake.pdf import PdfFile
from legalocr_plugin.settings import Settings

WORD = re.compile(r"[^\W_]{3,}")
PROPERTIES = "/Title", "/Author", "/Subject", "/Keywords"


def flatten_concealed(pdf: pikepdf.Pdf, document: Document) -> None:
    """A page that hides text is replaced by a picture of itself, which holds only what shows."""
    pages = [page for page in document.pages if page.concealed]
    if not pages:
        return
    strip.all_but_pictures(pdf, [pdf.pages[page.number - 1] for page in pages])
    with closing(PdfFile(document.source, Settings())) as original:
        for page in pages:
            show_only(pdf, pdf.pages[page.number - 1], *original.flattened(page.number - 1))
        _censor_labels(pdf, _covered(document, pages, original))
    pdf.remove_unreferenced_resources()  # other pages may list the old page's images


def _covered(document: Document, pages: list[Page], original: PdfFile) -> Callable[[str], bool]:
    """What a box hides on a scan is unknown, so there it may be any word that no page shows."""
    shown = _words([document.text])
    if any(page.has_scanned_words for page in pages):
        return lambda word: word not in shown
    return (_words(original.all_text(page.number - 1) for page in pages) - shown).__contains__


def _censor_labels(pdf: pikepdf.Pdf, covered: Callable[[str], bool]) -> None:
    """A bookmark or a property often repeats a name from the page."""
    for holder, key in _labels(pdf):
        holder[key] = WORD.sub(lambda word: "…" if covered(word[0].lower()) else word[0], str(holder[key]))


def _labels(pdf: pikepdf.Pdf) -> Iterator[tuple[pikepdf.Object, str]]:
    yield from ((pdf.docinfo, key) for key in PROPERTIES if key in pdf.docinfo)
    for each in pdf.objects:
        if isinstance(each, pikepdf.Dictionary) and "/Title" in each and "/Parent" in each:
            yield each, "/Title"


def _words(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in WORD.findall(text.lower())}
