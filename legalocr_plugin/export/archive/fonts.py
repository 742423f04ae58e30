"""PDF/A wants every font embedded, and filing stamps name Helvetica, Times or Courier without it."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name

from legalocr_plugin.models import model_file

FAMILIES = {"Sans": "Helvetica|Arial", "Serif": "Times|TimesNewRoman", "Mono": "Courier|CourierNew"}
STYLE = r"(?:PS)?(?:MT)?[-,]?(?:Roman)?(Bold)?(Italic|Oblique)?(?:MT)?"
# The codes that each encoding shares with our fonts'.
ENCODINGS = {"/WinAnsiEncoding": rb"[ -~\x91-\x97\xa1-\xac\xae-\xff]*", "/StandardEncoding": rb"[ -&(-_a-~]*"}


def font_file(pdf: pikepdf.Pdf, name: str, keep: Iterable[Sequence[int]] | None = None) -> pikepdf.Object:
    """With `keep`, the glyphs outside those spans of bytes are blanked, and compress to nothing."""
    program = whole = model_file("fonts", f"{name}.ttf").read_bytes()
    if keep is not None:
        start, stop = _metrics()[name]["glyphs"]
        blanked = bytearray(whole[:start] + bytes(stop - start) + whole[stop:])
        for start, stop in keep:
            blanked[start:stop] = whole[start:stop]
        program = bytes(blanked)
    return pdf.make_stream(program, Length1=len(program))


def stand_in_for(font: Any) -> str:
    """The name of our font with the same widths, so that nothing on the page moves; or nothing."""
    embedded = any("FontFile" in key for key in font.get("/FontDescriptor", {}))
    encoding = font.get("/Encoding")
    if font.get("/Subtype") not in (Name.Type1, Name.TrueType):
        return ""
    if (name := str(font.get("/BaseFont")).removeprefix("/LegalOCR")) in _metrics():
        return name
    for family, names in FAMILIES.items():
        # The US courts' filing stamp embeds Liberation itself, which is what ours are cut from.
        pattern = rf"/\w{{6}}\+Liberation{family}" if embedded else f"/(?:{names})"
        if (encoding is not None or not embedded) and (found := re.fullmatch(pattern + STYLE, name)):
            return f"{family}-{('Bold' * bool(found[1]) + 'Italic' * bool(found[2])) or 'Regular'}"
    return ""


def embed_stand_ins(pdf: pikepdf.Pdf, uses: Sequence[tuple[Any, bytes]], subset: bool) -> bool:
    """For each font and the text shown in it. False, with nothing changed, if a character would differ."""
    if not all(_means_the_same(font.get("/Encoding"), text) for font, text in uses):
        return False
    for name in {stand_in_for(font) for font, _ in uses}:
        same = [(font, text) for font, text in uses if stand_in_for(font) == name]
        metrics = _metrics()[name]
        # A font that a form field also uses must keep every glyph.
        whole = not subset or any(str(font.BaseFont).startswith("/LegalOCR") for font, _ in same)
        spans = (
            span for code in set(b"".join(text for _, text in same)) for span in metrics["spans"][code - 32]
        )
        descriptor = pdf.make_indirect(_descriptor(name, font_file(pdf, name, None if whole else spans)))
        for font, _ in same:
            font.Subtype, font.BaseFont, font.Encoding = (
                Name.TrueType,
                descriptor.FontName,
                Name.WinAnsiEncoding,
            )
            font.FirstChar, font.LastChar, font.Widths = 32, 255, metrics["widths"]
            font.FontDescriptor = descriptor
    return True


def _means_the_same(encoding: Any, text: bytes) -> bool:
    """Whether these codes are the same characters in this encoding as in our fonts'."""
    if isinstance(encoding, Dictionary):
        code, changed = 0, set()
        for entry in encoding.get("/Differences", []):  # a code, then the names from that code on
            changed |= set() if isinstance(entry, int) else {code}
            code = entry if isinstance(entry, int) else code + 1
        return changed.isdisjoint(text) and _means_the_same(encoding.get("/BaseEncoding"), text)
    shared = ENCODINGS.get("/StandardEncoding" if encoding is None else str(encoding))
    return bool(shared and re.fullmatch(shared, text))


@cache
def _metrics() -> Any:
    return json.loads(model_file("fonts", "metrics.json").read_bytes())


def _descriptor(name: str, program: pikepdf.Object) -> Dictionary:
    return Dictionary(
        Type=Name.FontDescriptor,
        FontName=Name(f"/LegalOCR{name}"),
        Flags=32,  # not symbolic
        FontBBox=[-200, -300, 1100, 950],
        ItalicAngle=-12 * ("Italic" in name),
        Ascent=750,
        Descent=-220,
        CapHeight=680,
        StemV=80,
        FontFile2=program,
    )
