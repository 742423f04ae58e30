from typing import BinaryIO
import pikepdf


def save(pdf: pikepdf.Pdf, out: BinaryIO, part: int | None) -> None:
    pdf.save(out)
