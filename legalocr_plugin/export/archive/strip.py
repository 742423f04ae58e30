"""Take out of the copy what would mislead or leak: old OCR layers, signatures and covered text."""

from collections.abc import Iterator, Sequence
from typing import Any

import pikepdf
from pikepdf import Name

SHOWS_TEXT = "Tj", "TJ", "'", '"'
INVISIBLE = 3  # a text rendering mode


def old_layer(sheet: pikepdf.Page, buried: bool) -> None:
    """Invisible text; and if the layer is `buried`, the text that the scan is painted over."""
    sheet.contents_coalesce()
    resources = sheet.obj.get("/Resources", {})
    _drop_text(sheet.Contents, resources, buried, covered=False, seen=frozenset())


def meaning_of_text(sheet: pikepdf.Page) -> None:
    """Leave the page's own letters to be seen, but have them stand for a space."""
    sheet.contents_add(b"/Span <</ActualText ( )>> BDC\n", prepend=True)
    sheet.contents_add(b"\nEMC")


def signatures(pdf: pikepdf.Pdf) -> None:
    """A signature cannot hold for a copy. Its picture stays, as a stamp."""
    delete(pdf.Root, "/Perms", "/DSS")
    if "/AcroForm" not in pdf.Root:
        return
    for sheet in pdf.pages:
        for widget in annotations(sheet):
            if Name.Sig in (widget.get("/FT"), widget.get("/Parent", {}).get("/FT")):
                widget.Subtype = Name.Stamp
                delete(widget, "/FT", "/T", "/V", "/Lock", "/SV", "/Parent")
    delete(pdf.Root.AcroForm, "/SigFlags")
    _prune_fields(pdf.Root.AcroForm, "/Fields", set())
    if not len(pdf.Root.AcroForm.Fields) and "/XFA" not in pdf.Root.AcroForm:
        del pdf.Root.AcroForm


def all_but_pictures(pdf: pikepdf.Pdf, sheets: Sequence[pikepdf.Page]) -> None:
    """Empty these pages, and the parts of the file that may repeat their text."""
    gone = {annotation.objgen for sheet in sheets for annotation in annotations(sheet)}
    for sheet in sheets:
        delete(sheet.obj, *set(sheet.obj.keys()) - {"/Type", "/Parent"})
    delete(pdf.Root, "/StructTreeRoot", "/MarkInfo", "/PieceInfo")
    if "/AcroForm" in pdf.Root:
        delete(pdf.Root.AcroForm, "/XFA", "/CO")
        _prune_fields(pdf.Root.AcroForm, "/Fields", gone)


def annotations(sheet: pikepdf.Page) -> Iterator[Any]:
    return (each for each in sheet.obj.get("/Annots", []) if isinstance(each, pikepdf.Dictionary))


def _drop_text(
    stream: Any, resources: Any, buried: bool, covered: bool, seen: frozenset[object], mode: int = 0
) -> None:
    instructions = pikepdf.parse_content_stream(stream)
    drawn = {
        at: resources.get("/XObject", {}).get(str(each.operands[0]), {})
        for at, each in enumerate(instructions)
        if str(each.operator) == "Do"
    }
    scan = max(drawn, key=lambda at: _pixels(drawn[at]), default=0)
    if covered or not (buried and drawn and _pixels(drawn[scan])):
        scan = len(instructions) * covered
    modes, kept = [mode], []
    for at, instruction in enumerate(instructions):
        operator, target = str(instruction.operator), drawn.get(at, {})
        if operator == "q":
            modes.append(modes[-1])
        elif operator == "Q" and len(modes) > 1:
            modes.pop()
        elif operator == "Tr":
            modes[-1] = int(instruction.operands[0])
        elif target.get("/Subtype") == Name.Form and target.objgen not in seen:
            _drop_text(
                target,
                target.get("/Resources", resources),
                buried,
                at < scan,
                seen | {target.objgen},
                modes[-1],
            )
        if not (operator in SHOWS_TEXT and (at < scan or modes[-1] == INVISIBLE)):
            kept.append(instruction)
    if len(kept) < len(instructions):
        stream.write(pikepdf.unparse_content_stream(kept))


def _pixels(target: Any) -> int:
    return int(target.get("/Width", 0)) * int(target.get("/Height", 0))


def _prune_fields(parent: Any, key: str, gone: set[tuple[int, int]]) -> None:
    """Drop signature fields, the widgets in `gone`, and the fields that this leaves with no widget."""
    kept = []
    for field in parent.get(key, []):
        if not isinstance(field, pikepdf.Dictionary):
            continue
        if "/Kids" in field:
            _prune_fields(field, "/Kids", gone)
        emptied = "/Kids" in field and not len(field.Kids)
        if not (
            emptied
            or field.objgen in gone
            or field.get("/FT") == Name.Sig
            or field.get("/Subtype") == Name.Stamp
        ):
            kept.append(field)
    parent[key] = pikepdf.Array(kept)


def delete(dictionary: Any, *keys: str) -> None:
    for key in keys:
        if key in dictionary:
            del dictionary[key]
