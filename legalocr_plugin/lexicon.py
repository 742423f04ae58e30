"""The words of the language, for the few choices that need them."""

import zlib
from functools import cache

from legalocr_plugin.models import model_file


@cache
def _words() -> frozenset[str]:
    return frozenset(zlib.decompress(model_file("eng", "words.txt.z").read_bytes()).decode().split())


def is_word(text: str) -> bool:
    return text.lower() in _words()
