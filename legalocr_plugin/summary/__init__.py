"""A summary in the document's own sentences, chosen by the frequency of their words."""

from dataclasses import dataclass

from legalocr_plugin.document import Document
from legalocr_plugin.summary.frequency import most_telling
from legalocr_plugin.summary.sentences import Sentence, sentences_of

USUAL_WORDS = 250


@dataclass(frozen=True)
class Summary:
    sentences: tuple[Sentence, ...]  # in the order of the document

    @property
    def text(self) -> str:
        return "\n".join(f"{sentence.text} (p. {sentence.page})" for sentence in self.sentences)

    def __str__(self) -> str:
        return self.text


def summarize(document: Document | str, words: int = USUAL_WORDS) -> Summary:
    """At most `words` words of a Document, or of a text with form feeds between its pages."""
    text = document if isinstance(document, str) else document.text
    return Summary(tuple(most_telling(sentences_of(text), words)))
