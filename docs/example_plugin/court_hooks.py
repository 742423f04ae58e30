"""A court's own plugin: it flags bail matters, and adds a list of amounts to the Download menu."""

import re
from typing import BinaryIO

from legalocr_plugin import Additions, Content, Exporter, hookimpl

AMOUNT = re.compile(r"(?:Rs\.|₹|\$)\s?\d+(?:,\d+)*(?:\.\d\d)?")


@hookimpl
def legalocr_consumed(content: Content) -> Additions | None:
    if not re.search(r"\bbail\b", content.text, re.IGNORECASE):
        return None
    return Additions(notes=["Bail matter: list within three days."], tags=["Urgent"], fields={"List": "Bail"})


@hookimpl
def legalocr_exporters() -> list[Exporter]:
    return [Exporter("amounts", ".amounts.txt", "text/plain", write_amounts, "Download amounts")]


def write_amounts(content: Content, out: BinaryIO) -> None:
    out.writelines(f"{amount}\n".encode() for amount in AMOUNT.findall(content.text))
