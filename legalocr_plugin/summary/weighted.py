"""Choose the outcome, the issue and an opening, and then the sentences whose words a headnote would use."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from legalocr_plugin.pixels import Floats
from legalocr_plugin.summary.features import cues
from legalocr_plugin.summary.model import PARTS, summary_model
from legalocr_plugin.summary.outcome import dissents, find_ruling
from legalocr_plugin.summary.prose import fit_to_quote
from legalocr_plugin.summary.roles import roles_of
from legalocr_plugin.summary.sentences import Role, Sentence
from legalocr_plugin.summary.terms import Terms

Mask = NDArray[np.bool_]

LEAST_PROSE = 0.2  # of a document's words; one with less is a form or a list
OPENING_SENTENCES = 8  # where a judgment says what it is about
ISSUE_WORTH = 0.7  # of the best sentence; a poorer question is a side issue
LEANS_ON_THE_LAST = re.compile(
    r"(He|She|They|His|Her|Their|That|Those|Such|In such|But|And|Nor|Yet|So|Also|Hence|Thus|Therefore|Here"
    r"|However|The (second|third|other|latter)|[a-z\W]\S*)\W"
)


def most_telling(sentences: Sequence[Sentence], limit: int) -> list[Sentence]:
    """In their own order. They have roles only in a document in which a court rules."""
    texts = [sentence.text for sentence in sentences]
    model, terms = summary_model(), Terms(texts)
    said = cues(terms, texts)
    parts = model.part_chances(said)
    ruling = find_ruling(texts, parts[:, PARTS.index("ruling")].tolist())
    fit = np.array(fit_to_quote(texts))
    fit[list(dissents(texts))] = False
    if not ruling.sure and terms.lengths[fit].sum() < LEAST_PROSE * len(terms.words):
        return []
    roles: list[Role | None] = [*roles_of(texts, parts)] if ruling.places else [None] * len(texts)

    choice = Choice(terms, texts, model.pair_chances(terms, said), fit, limit)
    for at in ruling.places:
        roles[at] = Role.OUTCOME if ruling.sure else None
        choice.take(at)
    choice.take_best(fit.cumsum() <= OPENING_SENTENCES)
    choice.take_best(np.array([role is Role.ISSUE for role in roles]), ISSUE_WORTH)
    while choice.take_best(fit):
        pass
    return [replace(sentences[at], role=roles[at]) for at in sorted(choice.taken)]


class Choice:
    """Sentences are taken one by one, for the worth that each word of them adds."""

    def __init__(self, terms: Terms, texts: Sequence[str], worth: Floats, fit: Mask, room: int) -> None:
        self.taken: list[int] = []
        self._terms, self._worth, self._free, self._room = terms, worth, fit.copy(), room
        self._lengths = np.array([len(text.split()) for text in texts])
        awkward = np.array([bool(LEANS_ON_THE_LAST.match(text)) for text in texts])
        # The two words more keep a scrap from winning on one good phrase.
        self._costs = (self._lengths + 2) * 1.1**awkward
        self._times_said = np.zeros(len(terms.words), int)

    def take(self, at: int) -> None:
        if self._lengths[at] <= self._room:
            self.taken.append(at)
            self._free[at] = False
            self._room -= self._lengths[at]
            np.add.at(self._times_said, self._terms.pair_numbers[self._terms.of(at)], 1)

    def take_best(self, among: Mask, least: float = 0) -> bool:
        """Unless it is worth less than `least` times the best of all."""
        times = self._times_said[self._terms.pair_numbers]
        fresh = self._terms.sums(times == 0) > 0.3 * self._terms.lengths
        # Saying "of the" again costs little, and saying a rare pair again nearly all of its worth.
        gains = self._terms.sums(self._worth ** (1 + 2 * times)) / self._costs
        gains *= self._free & fresh & (self._lengths <= self._room)
        best = int(np.argmax(gains * among))
        if worthy := bool(among[best] and gains[best] > least * gains.max()):
            self.take(best)
        return worthy
