"""Fit what a language's model folder holds besides the network: n-grams, words and sentence rules."""

import json
import re
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from nltk.tokenize.punkt import PunktTrainer

from legalocr_plugin.lexicon import WORD
from legalocr_plugin.recognize.ngrams import byte_codes, gram_keys, shape, spelling
from legalocr_plugin.training.script import Script

RAREST_GRAM = 5
DISCOUNT = 0.9
COMMON_WORDS = 100
# Punkt takes these for words, since they also end sentences or are too rare in the text.
ABBREVIATIONS = (
    "no nos v vs mr mrs ms dr smt sh sri hon rs sec secs art arts cl para paras ch vol p pp ex exh ext "
    "ltd pvt co corp inc bros anr ors j jj cr crl civ app supp fed st viz i.e e.g cf ibid id u.s u.s.c "
    "p.w d.w i.p.c cr.p.c c.p.c esq jr a.m p.m jan feb mar apr aug sept oct nov dec"
)


def fit_language(script: Script, texts: Sequence[str], out: Path, seed: int) -> None:
    running = " ".join(" ".join(text.split()) for text in texts)
    rng = Random(seed)
    # The rendered lines bring the capitals, addresses and amounts that judgments lack.
    varied = " ".join(" ".join(script.prose.line(rng, 80, nonsense=False)) for _ in range(30_000))
    np.savez(out / "spelling.npz", **count_grams(spelling(f"{running} {varied}")))
    np.savez(out / "shape.npz", **count_grams(shape(varied)))
    (out / "words.txt.z").write_bytes(zlib.compress("\n".join(_words(texts)).encode(), 9))
    (out / "punkt.json").write_text(json.dumps(_punkt([text for text in texts if " " in text])), "utf-8")


def fit_other_script(script: Script, texts: Sequence[str], out: Path, seed: int) -> None:
    """Spelling, in the order in which the network reads, and the words too common to tell in a summary."""
    rng, codes = Random(seed), byte_codes(script.alphabet)
    own = [text.split() for text in texts if text.translate(codes) != text]
    varied = [script.prose.line(rng, 80) for _ in range(1500)]
    words = (word for each in (*own, *varied) for word in script.typography.laid_out(each))
    np.savez_compressed(out / "spelling.npz", **count_grams(spelling(" ".join(words).translate(codes)), 2))
    counts = Counter(
        word for text in texts if " " in text for word in WORD.findall(text) if not word.isascii()
    )
    (out / "common.txt").write_text(
        "".join(f"{word}\n" for word, _ in counts.most_common(COMMON_WORDS)), "utf-8"
    )


def count_grams(text: bytes, rarest: int = RAREST_GRAM) -> dict[str, Any]:
    """Absolute discounting, in backoff form: the fields of `NGrams`."""
    keys: list[Any] = []
    chances: list[Any] = []
    backoffs: list[Any] = []
    for n, row in enumerate(gram_keys(text)):
        grams, counts = np.unique(row, return_counts=True)
        contexts, context_of = np.unique(grams >> np.uint64(8), return_inverse=True)
        kept = counts >= (rarest if n else 1)
        own = kept * (counts - DISCOUNT) / np.bincount(context_of, counts)[context_of]
        if n:
            spare = 1 - np.bincount(context_of, own)
            listed = np.isin(contexts, keys[-1])
            backoffs[-1][np.searchsorted(keys[-1], contexts[listed])] = spare[listed]
            shorter = np.searchsorted(keys[-1], grams[kept] & np.uint64(256**n - 1))
            own[kept] += spare[context_of[kept]] * chances[-1][shorter]
        keys.append(grams[kept])
        chances.append(own[kept])
        backoffs.append(np.ones(kept.sum()))
    logs = [np.log(np.concatenate(values)).astype(np.float16) for values in (chances, backoffs)]
    return {"keys": np.concatenate(keys), "log_chance": logs[0], "log_backoff": logs[1]}


def _words(texts: Sequence[str]) -> list[str]:
    """All of a word list, and from running text what recurs too often to be a slip."""
    counts: Counter[str] = Counter()
    for text in texts:
        words = re.findall(r"(?<![\w-])[^\W\d_]+(?![\w-])", text.lower())
        counts.update(words if " " in text else words * 5)
    return sorted(word for word, count in counts.items() if count >= 5)


def _punkt(texts: Sequence[str]) -> dict[str, object]:
    trainer = PunktTrainer()
    for text in texts:
        trainer.train(text, finalize=False)
    found = trainer.get_params()
    return {
        "abbreviations": sorted(found.abbrev_types | set(ABBREVIATIONS.split())),
        # A paragraph's number and its first word are no pair, and would join "Section 379. Pending".
        "collocations": sorted(pair for pair in found.collocations if pair[0] != "##number##"),
        "starters": sorted(found.sent_starters),
        "capitalisation": {
            word: flags for word, flags in sorted(found.ortho_context.items()) if word.isalpha() and flags
        },
    }
