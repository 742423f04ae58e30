import pytest
from hypothesis import given
from hypothesis import strategies as st

from legalocr_plugin import summarize
from legalocr_plugin.summary.features import cues
from legalocr_plugin.summary.sentences import sentences_of
from legalocr_plugin.summary.terms import Terms
from legalocr_plugin.training.summaries import fit_summary
from needs import SAMPLE
from paper import flat

JUDGMENT = SAMPLE.with_suffix(".txt").read_text()
BODY = JUDGMENT[: JUDGMENT.index("8. We therefore")]


def texts(sentences):
    return [sentence.text for sentence in sentences]


def test_by_the_plain_method_the_sentence_with_the_frequent_words_wins():
    text = (
        "The weather on that morning was cold and wet. The tenant received the notice from the landlord. "
        "A notice of this kind must be clear. Nobody doubts that the tenant had moved away. "
        "The landlord lives in another town entirely."
    )
    assert texts(summarize(text, words=9, method="plain").sentences) == [
        "The tenant received the notice from the landlord."
    ]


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
        "See Lund v. Brown, 12 Vet. App. 22, 30 (9th Cir. 1998); 38 U.S.C.A. § 1110.",
        "The statute says that “no person . . . Shall be held” without trial.",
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


def outcome(text):
    return [sentence.text for sentence in summarize(text).sentences if sentence.role == "outcome"]


def test_a_judgment_is_set_out_by_its_parts():
    text = summarize(JUDGMENT).text
    assert [line for line in text.splitlines() if line.isupper()] == [
        "FACTS",
        "ISSUE",
        "ARGUMENTS",
        "REASONS",
        "OUTCOME",
    ]
    assert text.startswith("FACTS\nThis appeal arises from a decree for possession")
    assert "\nARGUMENTS\nCounsel for the" in text
    assert text.endswith("OUTCOME\nThe appeal is dismissed with costs. (p. 1)")


@pytest.mark.parametrize(
    "ruling",
    [
        "In the result, the said appeal is, for the reasons given, allowed.",
        "We therefore set aside the order and remand the matter.",
        "For these reasons I would dismiss the appeal.",
        "Because the notice was bad, the judgment of the district court is REVERSED.",
        "The accused is hereby acquitted of the charge under Section 379.",
        "Let the applicant be released on bail on furnishing a bond.",
        "The petition deserves to be dismissed.",
    ],
)
def test_the_ruling_is_the_outcome(ruling):
    assert outcome(f"{BODY}{ruling} Pending applications, if any, stand disposed of.") == [ruling]


@pytest.mark.parametrize(
    "ending",
    [
        "The High Court dismissed the appeal and affirmed the decree.",
        "Counsel for the respondent submits that the appeal must be dismissed.",
        "The High Court held that the appeal is dismissed.",
        "The Tribunal ended thus: “We see no merit. The appeal is dismissed.” That order is challenged here.",
        "The operative part of the order reads as follows:\n\nThe petition is dismissed with costs.",
        "If the arrears are not paid the appeal shall stand dismissed.",
        "The judgment should be reversed.",
        "The appeal must be allowed.\n\nRespectfully submitted,",
        "The contention that the suit was late is rejected.",
    ],
)
def test_anothers_ruling_or_a_plea_is_not(ending):
    assert outcome(BODY + ending) == []


def test_a_dissent_is_left_out():
    dissent = (
        "JUSTICE WREN, dissenting.\n\nThe quillon notice was never served on the tenant. I would "
        "allow the appeal."
    )
    text = f"{BODY}The appeal is dismissed.\n\n{dissent}"
    assert outcome(text) == ["The appeal is dismissed."]
    assert "quillon" not in summarize(text, 1000).text


def test_judges_who_differ_have_no_outcome_but_a_majoritys():
    divided = f"{BODY}I would dismiss the appeal.\n\n{BODY}I would allow the appeal."
    assert outcome(divided) == []
    assert "I would dismiss the appeal." in summarize(divided).text
    assert outcome(f"{divided} By a majority, the appeal is allowed.") == [
        "By a majority, the appeal is allowed."
    ]


def test_two_appeals_that_go_different_ways_are_both_given():
    rulings = ["The tenant's appeal is dismissed with costs.", "The landlord's appeal is allowed."]
    assert outcome(BODY + " ".join(rulings)) == rulings


@pytest.mark.parametrize(
    "unfit",
    [
        "The tenaut rcceived the notlce of the lnndlord at the wnrehouse by post.",
        "Mr. A. K. Rao and with him a junior, Advocates, appearing on notice for the appellant.",
        "Heard learned counsel for the tenant and the landlord on the notice.",
    ],
)
def test_badly_read_sentences_and_counsel_stay_out(unfit):
    assert unfit not in summarize(f"{unfit}\n\n{JUDGMENT}", 2000).text


def test_a_sentence_runs_past_footnotes_and_stamps():
    first = (
        "The landlord sent a notice to the office of the tenant.1 The tenant says in its defence that\n"
        "Signature Not Verified\nthe office had been closed for repairs after a flood and that it was\n\n"
        "1 See the postal receipt in the record."
    )
    assert texts(sentences_of(f"{first}\n\fnever delivered.")) == [
        "The landlord sent a notice to the office of the tenant.",
        "The tenant says in its defence that the office had been closed for repairs after a "
        "flood and that it "
        "was never delivered.",
    ]


def test_a_letter_has_no_roles_and_a_form_no_summary():
    letter = (
        "Dear Registrar,\n\nI enclose three copies of the paper book. Please list the matter after "
        "the holidays."
    )
    assert [sentence.role for sentence in summarize(letter).sentences] == [None, None]
    form = "Please fill in each of the boxes in ink.\n" + "Name Of Party\nCase Number\nDate Of Filing\n" * 9
    assert summarize(form).sentences == ()


def test_the_weights_can_be_fitted_to_other_headnotes():
    wanted = "The cheque was returned within the week and was never presented to the bank."
    labelled = [{"text": wanted, "role": "FAC"}, {"text": "The appeal is dismissed.", "role": "RPC"}]
    model = fit_summary(
        [[{"judgment": JUDGMENT, "summary": wanted}] * 20], [[{"sentences": labelled}]], seed=1
    )
    sentences = texts(sentences_of(JUDGMENT))
    terms = Terms(sentences)
    worth = terms.sums(model.pair_chances(terms, cues(terms, sentences))) / terms.lengths
    assert "never presented to the bank" in sentences[worth.argmax()]
