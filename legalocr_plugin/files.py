"""Read a text file, and write any file whole or not at all."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from legalocr_plugin.errors import CannotOpen, RefusedFile


def text_in(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise RefusedFile("it is not UTF-8 text. Save it as UTF-8.") from error
    except OSError as error:
        raise CannotOpen(error) from error


@contextmanager
def written_whole(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".legalocr-{secrets.token_hex(6)}.part")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
