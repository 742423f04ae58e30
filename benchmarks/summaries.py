"""The summary against sumy's LexRank, its outcome against role labels, and its sentence boundaries.

    summaries.py DATA

DATA has the folders summaries/, roles/ and sentences/. Nothing named *-train is scored.
It needs the `benchmarks` extra.
"""

import re
import sys
import time
from bisect import bisect_left
from collections import Counter
from functools import cache
from itertools import accumulate
from pathlib import Path
from statistics import fmean

from nltk.stem.porter import PorterStemmer
from rouge_score.rouge_scorer import RougeScorer
from sumy.models import dom
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from legalocr_plugin.summary import USUAL_WORDS, summarize
from legalocr_plugin.summary.sentences import Role, sentences_of
from legalocr_plugin.training.summaries import PART_OF_LABEL, records
from measure import table

RULING = "RPC", "Ruling by Present Court"
NOT_THE_COURTS = "RLC", "Ruling by Lower Court", "ARG", "Argument", "ARG_PETITIONER", "ARG_RESPONDENT"


class Words:
    """sumy's own tokenizer wants to download NLTK's data."""

    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def lexrank(text: str) -> str:
    """On our own sentences: the best ranked that fit."""
    summarizer, room = LexRankSummarizer(cache(Stemmer("english"))), USUAL_WORDS
    summarizer.stop_words = get_stop_words("english")
    sentences = [dom.Sentence(sentence.text, Words) for sentence in sentences_of(text)]

    def fitting(ranked: list) -> list:
        nonlocal room
        chosen = []
        for each in ranked:
            if (length := len(str(each.sentence).split())) <= room:
                chosen.append(each)
                room -= length
        return chosen

    return " ".join(map(str, summarizer(dom.ObjectDocumentModel([dom.Paragraph(sentences)]), fitting)))


def ours(text: str, method: str = "weighted") -> str:
    return " ".join(sentence.text for sentence in summarize(text, method=method).sentences)


def rouge(judgments: list[dict], methods=(ours, lexrank, lambda text: ours(text, "plain"))) -> list[float]:
    scorer = RougeScorer(["rouge2"], use_stemmer=True)
    scorer._tokenizer._stemmer.stem = cache(PorterStemmer().stem)
    return [
        100
        * fmean(
            scorer.score(each["summary"], method(each["judgment"]))["rouge2"].fmeasure for each in judgments
        )
        for method in methods
    ]


def squeezed(text: str) -> str:
    return "".join(text.split())


def stopped(judgment: dict) -> list[str]:
    """One collection has lost its full stops."""
    return [re.sub(r"(?<=[\w)])$", ".", each["text"].strip()) for each in judgment["sentences"]]


def outcomes(judgments: list[dict]) -> list[int]:
    counts: Counter[str] = Counter()
    for judgment in judgments:
        texts = stopped(judgment)
        whole, ends = squeezed("".join(texts)), list(accumulate(len(squeezed(text)) for text in texts))

        def labels(text: str, judgment=judgment, whole=whole, ends=ends) -> set[str]:
            places = [found.span() for found in re.finditer(re.escape(squeezed(text)), whole)]
            spans = [
                slice(bisect_left(ends, start + 1), bisect_left(ends, stop) + 1) for start, stop in places
            ]
            return {each["role"] for span in spans for each in judgment["sentences"][span]}

        chosen = summarize("\n".join(texts)).sentences
        outcome = {label for each in chosen if each.role is Role.OUTCOME for label in labels(each.text)}
        if any(each["role"] in RULING for each in judgment["sentences"]):
            counts["ruled"] += 1
            counts["held"] += any(labels(each.text) & set(RULING) for each in chosen)
            counts["shown"] += bool(outcome & set(RULING))
        counts["wrong"] += bool(outcome & set(NOT_THE_COURTS) and not outcome & set(RULING))
    return [len(judgments), *(counts[name] for name in ("ruled", "held", "shown", "wrong"))]


def roles(judgments: list[dict]) -> float:
    """The share of the summaries' facts, arguments and reasons that the labellers filed there too."""
    agreed = []
    for judgment in judgments:
        labelled = {squeezed(each["text"])[-40:].rstrip("."): each["role"] for each in judgment["sentences"]}
        for sentence in summarize("\n".join(stopped(judgment))).sentences:
            label = next(
                (role for end, role in labelled.items() if len(end) > 25 and end in squeezed(sentence.text)),
                None,
            )
            if label and sentence.role in (Role.FACTS, Role.ARGUMENTS, Role.REASONS):
                agreed.append(
                    sentence.role
                    == PART_OF_LABEL.get(label.partition("_")[0], "reasons").replace("ruling", "reasons")
                )
    return 100 * fmean(agreed)


def boundaries(decisions: list[dict]) -> list[float]:
    """A boundary is right if a sentence begins where the labelled one does."""
    right = found = labelled = 0
    for decision in decisions:
        text, starts, at = squeezed(decision["text"]), set(), 0
        before = [0, *accumulate(not letter.isspace() for letter in decision["text"])]
        sentences = sentences_of(decision["text"])
        for sentence in map(squeezed, (each.text for each in sentences)):
            if (start := text.find(sentence[:30], at, at + 3000)) >= 0:
                starts.add(start)
                at = start + len(sentence)
        right += len(starts & {before[start] for start, _ in decision["spans"]})
        found, labelled = found + len(sentences), labelled + len(decision["spans"])
    return [right / found, right / labelled, 2 * right / (found + labelled)]


def seconds(judgments: list[dict], words: int) -> float:
    text = "\n".join(each["judgment"] for each in judgments)
    text = text[: [word.end() for word in re.finditer(r"\S+", text)][words]]
    started = time.process_time()
    summarize(text)
    return time.process_time() - started


def main(data: Path) -> None:
    def held_out(folder: str) -> dict[str, list[dict]]:
        files = sorted(path for path in (data / folder).glob("*.jsonl.xz") if "-train" not in path.name)
        return {path.name.split(".")[0]: records(path) for path in files}

    headnotes = held_out("summaries")
    summarize("The models load once.")
    longest = max(headnotes.values(), key=lambda each: len(each[0]["judgment"]))
    table(["Words", "CPU s"], ([words, seconds(longest, words)] for words in (10_000, 100_000, 400_000)))
    table(
        ["Set", "Precision", "Recall", "F1"],
        ([name, *boundaries(each)] for name, each in held_out("sentences").items()),
    )
    table(
        [
            "Set",
            "Judgments",
            "With a ruling",
            "It is in the summary",
            "As the outcome",
            "Another's as the outcome",
            "Other roles right, %",
        ],
        ([name, *outcomes(each), roles(each)] for name, each in held_out("roles").items()),
    )
    table(
        ["ROUGE-2 F", "LegalOCR", "LexRank", "Plain"],
        ([name, *rouge(each)] for name, each in headnotes.items()),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
