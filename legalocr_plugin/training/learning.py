"""Learn from a court's lines: tune the shipped reader, try it, and promote it if it is better."""

from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from legalocr_plugin.models import SHIPPED, model_file, promoted
from legalocr_plugin.recognize.model import LineModel
from legalocr_plugin.training.backend import start_tensorflow
from legalocr_plugin.training.pairs import Pair
from legalocr_plugin.training.promotion import promote

MOST_LINES = 4000  # each is about 150 KB in memory
# Of the change that tuning makes. Going part of the way keeps most of the gain, and forgets far less.
SHARES = 0.8, 0.65


def learn(
    pairs: Iterable[Pair], home: Path, scratch: Path, steps: int, report: Callable[[str], None]
) -> Path | None:
    """The new default, if there is one. `home` is named for its language."""
    start_tensorflow(bfloat16=False)
    from legalocr_plugin.training.examples import examples_of, parted
    from legalocr_plugin.training.fit import fit
    from legalocr_plugin.training.rehearsal import Rehearsal
    from legalocr_plugin.training.trial import FORGETS, Comparison, Trial
    from legalocr_plugin.training.tuning import Tuning

    language, offered = home.name, list(islice(pairs, MOST_LINES))
    shipped = LineModel(language, SHIPPED / language)
    in_use = LineModel(language, own[-1]) if (own := promoted(home)) else shipped
    taught, held_back = parted(list(examples_of(offered, shipped.alphabet)))
    unusable = len(offered) - len(taught) - len(held_back)
    report(counts := f"Lines: {len(taught)} to learn from, {len(held_back)} held back, {unusable} unusable.")

    rehearsal, weights = Rehearsal.of(language), model_file(language, "reader.weights.h5")
    course = Tuning(taught, rehearsal.practice, shipped.alphabet, weights)
    fit(course, scratch, steps, 1, _silent, weights)
    (scratch / "alphabet.txt").write_text(shipped.alphabet, "utf-8")
    for share in SHARES:
        (scratch / "reader.tflite").write_bytes(course.blend(scratch / "reader.weights.h5", share))
        tuned = LineModel(language, scratch)
        trial = Trial(
            Comparison.on([each.plain() for each in held_back], in_use, tuned),
            Comparison.on(rehearsal.check, shipped, tuned),
        )
        if list(trial.objections()) != [FORGETS]:
            break
    report(trial.table())
    if objections := "; ".join(trial.objections()):
        report(f"The new model was not promoted: {objections}.")
        return None
    (scratch / "report.txt").write_text(f"{counts}\n{trial.table()}\n")
    folder = promote(scratch, home)
    report(f"The new model reads from now on. It is in {folder}.")
    return folder


def _silent(_: str) -> None:
    """The training loop's own figures are from lines that it learns from, and would mislead."""
