"""Score sentences by how often their words occur in the document."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from nltk.stem.snowball import EnglishStemmer
from nltk.tokenize import RegexpTokenizer

from legalocr_plugin.summary.sentences import Sentence

FEWEST_WORDS = 6  # of a sentence that says anything
STOP_WORDS = frozenset(
    """
    a about above after again against all also am an and any are as at be because been before being
    below between both but by can could did do does each for from further had has have having he her
    here him his how however i if in into is it its itself may me might more most must my no nor not of
    off on once only or other our out over own said same shall she should so some such than that the
    their them then there these they this those through thus to under until up upon us very was we were
    what when where whether which while who whom why will with would you your
""".split()
)
_words = RegexpTokenizer(r"[^\W\d_]+").tokenize
_stem = lru_cache(maxsize=100_000)(EnglishStemmer().stem)


def most_telling(sentences: Sequence[Sentence], limit: int) -> list[Sentence]:
    """The best-scoring sentences that fit in `limit` words, in their own order."""
    terms = [
        {_stem(word) for word in _words(s.text.lower()) if len(word) > 1 and word not in STOP_WORDS}
        for s in sentences
    ]
    frequency = Counter(term for found in terms for term in found)
    lengths = [len(sentence.text.split()) for sentence in sentences]
    # The paper's plain sum would choose the longest sentences, and a mean the shortest.
    scores = {
        at: sum(map(frequency.__getitem__, terms[at])) / lengths[at] ** 0.6
        for at, s in enumerate(sentences)
        if _is_prose(s.text)
    }
    ranked = sorted(scores, key=lambda at: -scores[at])
    chosen: list[int] = []
    room = limit
    for at in ranked:
        if lengths[at] <= room and not any(_repeats(terms[at], terms[other]) for other in chosen):
            chosen.append(at)
            room -= lengths[at]
    if ranked and not chosen:  # even the shortest is too long
        best = sentences[ranked[0]]
        return [replace(best, text=" ".join(best.text.split()[:limit]) + "…")]
    return [sentences[at] for at in sorted(chosen)]


def _is_prose(text: str) -> bool:
    """Not a heading, a row of figures or a string of citations."""
    words = text.split()
    return (
        len(words) >= FEWEST_WORDS
        and sum(not word[0].isupper() and word[0].isalpha() for word in words) >= 0.4 * len(words)
    ) or (text.isupper() and len(words) >= 2 * FEWEST_WORDS and text.endswith("."))


def _repeats(terms: set[str], others: set[str]) -> bool:
    return len(terms & others) > 0.7 * max(len(terms), 1)
