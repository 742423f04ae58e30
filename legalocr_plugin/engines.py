"""LegalOCR's own engines, as ordinary plugins. Each imports its libraries when it is first used."""

from legalocr_plugin.document import Reading
from legalocr_plugin.hookspecs import hookimpl
from legalocr_plugin.pixels import Grey
from legalocr_plugin.settings import Settings


class LineEngine:
    @hookimpl
    def legalocr_read_page(self, image: Grey, settings: Settings) -> Reading | None:
        from legalocr_plugin.recognize.engine import read_page
        from legalocr_plugin.recognize.model import LANGUAGES, line_model

        if settings.engine == "line" and settings.language in LANGUAGES:
            return read_page(image, line_model(settings.language))
        return None


class TesseractEngine:
    @hookimpl(trylast=True)
    def legalocr_read_page(self, image: Grey, settings: Settings) -> Reading | None:
        from legalocr_plugin.recognize.tesseract import read_page

        return read_page(image, settings.language) if settings.engine in ("line", "tesseract") else None


PLUGINS = TesseractEngine(), LineEngine()
