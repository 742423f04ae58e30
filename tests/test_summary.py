import pytest
from hypothesis import given
from hypothesis import strategies as st

from legalocr_plugin import summarize
from legalocr_plugin.note import PENDING, NoteState, fingerprint
from legalocr_plugin.summary.sentences import sentences_of
from needs import SAMPLE
from paper import flat

JUDGMENT = SAMPLE.with_suffix(".txt").read_text()


def texts(sentences):
    return [sentence.text for sentence in sentences]


def test_the_sentence_with_the_frequent_words_wins():
    text = (
        "The weather on that morning was cold and wet. The tenant received the notice from the landlord. "
        "A notice of this kind must be clear. Nobody doubts that the tenant had moved away. "
        "The landlord lives in another town entirely."
    )
    assert texts(summarize(text, words=9).sentences) == ["The tenant received the notice from the landlord."]


@pytest.mark.parametrize("words", [30, 100, 250])
def test_sentences_are_the_documents_own_in_order_and_within_the_limit(words):
    chosen = texts(summarize(JUDGMENT, words).sentences)
    places = [flat(JUDGMENT).index(sentence) for sentence in chosen]
    assert places == sorted(places)
    assert 0.7 * words < len(" ".join(chosen).split()) <= words


@pytest.mark.parametrize(
    "first",
    [
        "He was fined Rs. 500 under Sec. 302 of the Code.",
        "The rule comes from Brown v. Board of Education, 347 U.S. 483.",
        "Mr. Sen and Dr. Roy appeared in Appeal No. 12 before us.",
    ],
)
def test_abbreviations_do_not_end_a_sentence(first):
    assert texts(sentences_of(f"{first} The appeal fails.")) == [first, "The appeal fails."]


def test_a_sentence_runs_over_a_page_and_its_running_head():
    pages = [
        "Appeal 12 of 2020 Page 1\n\nThe tribunal heard both of the parties at length and then\n\n1",
        "Appeal 12 of 2020 Page 2\n\nreserved its order for a month. It was never delivered.\n\n2",
    ]
    found = [(sentence.text, sentence.page) for sentence in sentences_of("\f".join(pages))]
    assert found == [
        ("The tribunal heard both of the parties at length and then reserved its order for a month.", 1),
        ("It was never delivered.", 2),
    ]


@pytest.mark.parametrize("text", ["", "\f\f", "EXHIBIT A", "12 13 14\n15.50"])
def test_what_has_no_sentences_has_no_summary(text):
    assert summarize(text).sentences == ()


@given(st.text(), st.integers(1, 50))
def test_no_text_exceeds_the_limit(text, words):
    summary = summarize(f"{text} and the court said that it would hear the matter again.", words)
    assert len(" ".join(texts(summary.sentences)).split()) <= words


@pytest.mark.parametrize("describes", [fingerprint("read"), fingerprint("corrected"), PENDING])
@pytest.mark.parametrize("warnings", [(), ("Page 1: not read.", "Page 2: covered.")])
def test_a_note_carries_its_own_state(describes, warnings):
    state = NoteState(fingerprint("read"), describes, warnings)
    assert (
        NoteState.of(
            state.note(["Summary\n\nThe appeal fails.", "To check\n\nA court's own section.", "More."])
        )
        == state
    )


def test_a_persons_note_is_not_ours_even_if_it_quotes_one():
    ours = NoteState(fingerprint("a"), fingerprint("a")).note(["Summary"])
    assert NoteState.of(f"{ours}\nI disagree.") is None
