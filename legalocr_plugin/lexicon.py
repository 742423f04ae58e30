"""The words of the language, for the few choices that need them."""

import re
import zlib
from functools import cache

from legalocr_plugin.models import model_file
from legalocr_plugin.settings import SCRIPTS

# To Python a vowel sign is no letter, and it would cut an Indian word at each.
WORD = re.compile(r"[^\W_]+(?:[\u064b-\u065f\u0670\u0900-\u0963\u0981-\u0d63\u200c\u200d]+[^\W_]*)*")


@cache
def _words() -> frozenset[str]:
    return frozenset(zlib.decompress(model_file("eng", "words.txt.z").read_bytes()).decode().split())


def is_word(text: str) -> bool:
    return text.lower() in _words()


@cache
def common_words() -> frozenset[str]:
    """Those of the other scripts' languages that say nothing about a document."""
    lists = (model_file(language, "common.txt").read_text("utf-8") for language in SCRIPTS)
    return frozenset(word for each in lists for word in each.split())
