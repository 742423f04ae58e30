"""The main paper's method: a sentence scores the sum of its words' frequencies."""

from collections import Counter
from collections.abc import Sequence

from legalocr_plugin.lexicon import WORD, common_words
from legalocr_plugin.summary.sentences import Sentence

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


def is_common(word: str) -> bool:
    return word in (STOP_WORDS if word.isascii() else common_words())


def most_frequent(sentences: Sequence[Sentence], limit: int) -> list[Sentence]:
    """The best-scoring sentences that fit in `limit` words, in their own order."""
    words = [[word for word in WORD.findall(s.text.lower()) if not is_common(word)] for s in sentences]
    frequency = Counter(word for each in words for word in each)
    scores = [sum(frequency[word] for word in each) for each in words]
    chosen = []
    for at in sorted(range(len(sentences)), key=lambda at: -scores[at]):
        if scores[at] and (length := len(sentences[at].text.split())) <= limit:
            chosen.append(at)
            limit -= length
    return [sentences[at] for at in sorted(chosen)]
