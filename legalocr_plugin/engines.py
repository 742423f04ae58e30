"""LegalOCR's own engines, as ordinary plugins. Each imports its libraries when it is first used."""

from legalocr_plugin.document import Reading
from legalocr_plugin.hookspecs import hookimpl
from legalocr_plugin.pixels import Grey
from legalocr_plugin.settings import ENGINES, SCRIPTS, Settings


class LineEngine:
    @hookimpl
    def legalocr_read_page(self, image: Grey, settings: Settings) -> Reading | None:
        from legalocr_plugin.recognize.engine import read_page

        languages = settings.language.split("+")
        if settings.engine == "line" and {"eng", *SCRIPTS}.issuperset(languages):
            return read_page(image, languages)
        return None


class GlyphEngine:
    @hookimpl
    def legalocr_read_page(self, image: Grey, settings: Settings) -> Reading | None:
        if not settings.reads_by_glyph:
            return None
        from legalocr_plugin.recognize.glyph_engine import read_page
        from legalocr_plugin.recognize.typewriter import classifier_for

        return read_page(image, classifier_for(settings.typewriter))


class BlotEngine:
    @hookimpl
    def legalocr_read_page(self, image: Grey, settings: Settings) -> Reading | None:
        if settings.engine != "glyph" or settings.language not in ("tel", "urd"):
            return None
        from legalocr_plugin.recognize.blot_engine import read_page

        return read_page(image, settings.language)


class TesseractEngine:
    @hookimpl(trylast=True)
    def legalocr_read_page(self, image: Grey, settings: Settings) -> Reading | None:
        from legalocr_plugin.recognize.tesseract import read_page

        return read_page(image, settings.language) if settings.engine in ENGINES else None


PLUGINS = TesseractEngine(), LineEngine(), GlyphEngine(), BlotEngine()
