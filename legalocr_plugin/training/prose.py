"""What the rendered lines say: running text, mixed with what running text lacks."""

import calendar
import lzma
import re
import string
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path
from random import Random

STRAIGHT_QUOTES = str.maketrans("‘’“”–—", "''\"\"--")
PLACEHOLDER = re.compile(r"<\w+>|[9^~]")


def read_corpus(files: Iterable[Path]) -> list[str]:
    """The text of each `.txt` or `.txt.xz` file."""
    contents = (lzma.decompress(f.read_bytes()) if f.suffix == ".xz" else f.read_bytes() for f in files)
    return [unicodedata.normalize("NFC", content.decode()) for content in contents]


class Prose:
    def __init__(
        self,
        texts: Sequence[str],
        alphabet: str,
        patterns: Sequence[str],
        draws: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`draws` has a script's own placeholders. With them, all that is invented follows a pattern."""
        known, self._draws = set(alphabet), dict(draws or {})
        self._texts = [[word for word in text.split() if known.issuperset(word)] for text in texts]
        # The square root keeps a small file of names from drowning in a large one of opinions.
        # A word list, with no spaces, feeds the vocabulary alone.
        self._weights = [
            len(words) ** 0.5 * (" " in text) for words, text in zip(self._texts, texts, strict=True)
        ]
        self._vocabulary = sorted({word for words in self._texts for word in words if word.isalpha()})
        if self._draws:
            own = {word.strip(string.punctuation) for words in self._texts for word in words}
            self._draws["<own>"] = sorted(word for word in own if not word.isascii())
            self._vocabulary = [word for word in self._vocabulary if word.isascii()]
        self._patterns = patterns
        self._symbols = alphabet.replace(" ", "")
        self._accented = [letter for letter in alphabet if letter.isalpha() and not letter.isascii()]

    def line(self, rng: Random, length: int, nonsense: bool = True) -> list[str]:
        """Words of at least `length` characters in all."""
        invented = rng.choice((0, 0, 0.1, 0.3, 0.6, 1))
        running = rng.choices(self._texts, self._weights)[0]
        position = rng.randrange(len(running))
        text = ""
        while len(text) < length:
            position = (position + 1) % len(running)
            text += (self._invent(rng, nonsense) if rng.random() < invented else running[position]) + " "
        if rng.random() < 0.6:
            text = text.translate(STRAIGHT_QUOTES)
        case = rng.random()
        if case < 0.2:
            text = text.replace("ÿ", "y").upper()
        elif case < 0.27:
            text = string.capwords(text.replace("ÿ", "y"))
        return unicodedata.normalize("NFC", text).split()

    def shuffled(self, rng: Random) -> "Prose":
        other = copy(self)
        other._texts = [rng.sample(words, len(words)) for words in self._texts]
        return other

    def _invent(self, rng: Random, nonsense: bool) -> str:
        kind = rng.uniform(0, 1 if nonsense else 0.8)
        if kind < 0.55 or self._draws:
            return PLACEHOLDER.sub(lambda found: self._fill(found[0], rng), rng.choice(self._patterns))
        word = rng.choice(self._vocabulary)
        if kind < 0.8:
            return word + rng.choice(("", "", "", ",", ".", "-"))
        if kind < 0.87:
            at = rng.randrange(len(word))
            fitting = [letter for letter in self._accented if letter.isupper() == word[at].isupper()]
            return word[:at] + rng.choice(fitting) + word[at + 1 :]
        # Strings with no sense teach the network to read what is there, not what is likely.
        symbols = string.ascii_lowercase if kind < 0.94 else self._symbols
        return "".join(rng.choices(symbols, k=rng.randint(2, 7))).strip("_|")

    def _fill(self, placeholder: str, rng: Random) -> str:
        if placeholder in self._draws:
            return rng.choice(self._draws[placeholder])
        match placeholder:
            case "9":
                return rng.choice("001" + string.digits)
            case "<name>":
                return rng.choice(self._vocabulary).capitalize()
            case "<word>":
                return rng.choice(self._vocabulary).lower()
            case "<month>":
                return calendar.month_name[rng.randint(1, 12)]
        return rng.choice(string.ascii_uppercase if placeholder == "^" else string.ascii_lowercase)
