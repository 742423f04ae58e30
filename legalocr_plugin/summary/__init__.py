"""A summary in the document's own sentences, chosen by the frequency of their words."""

from dataclasses import dataclass, replace

from legalocr_plugin.document import Document
from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.summary.plain import most_frequent
from legalocr_plugin.summary.sentences import OWN_LETTER, Role, Sentence, sentences_of
from legalocr_plugin.summary.unweighted import most_typical
from legalocr_plugin.summary.weighted import most_telling

USUAL_WORDS = 250
METHODS = {"weighted": most_telling, "plain": most_frequent}


@dataclass(frozen=True)
class Summary:
    sentences: tuple[Sentence, ...]  # in the order of the document

    @property
    def text(self) -> str:
        """A line for each sentence, under a heading for each role."""
        parts = []
        for role in (*Role, None):
            if lines := [f"{each.text} (p. {each.page})" for each in self.sentences if each.role is role]:
                parts.append("\n".join([role.upper(), *lines] if role else lines))
        return "\n\n".join(parts)

    def __str__(self) -> str:
        return self.text


def summarize(document: Document | str, words: int = USUAL_WORDS, method: str = "weighted") -> Summary:
    """At most `words` words of a Document, or of a text with form feeds between its pages."""
    if method not in METHODS:
        raise LegalOcrError(f"there is no summary method called '{method}'. Choose {' or '.join(METHODS)}.")
    text = document if isinstance(document, str) else document.text
    if not (sentences := sentences_of(text)):
        return Summary(())
    foreign = len(OWN_LETTER.findall(text)) > len(text) / 3
    choose = most_typical if foreign and method == "weighted" else METHODS[method]
    if chosen := choose(sentences, words):
        return Summary(tuple(chosen))
    longer = choose(sentences, max(words, USUAL_WORDS))  # no whole sentence may be that short
    return Summary(
        tuple(replace(each, text=" ".join(each.text.split()[:words]) + "…") for each in longer[:1])
    )
