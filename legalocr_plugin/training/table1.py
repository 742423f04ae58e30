"""Table 1 and figure 8 of the main paper: five-fold cross-validation on cut-out characters."""

import csv
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import keras
import numpy as np
from matplotlib.figure import Figure

from legalocr_plugin.pixels import Floats
from legalocr_plugin.training import networks
from legalocr_plugin.training.character_sets import Characters
from legalocr_plugin.training.muon import Muon

FOLDS, BATCH = 5, 128
PUBLISHED = 91.88, 92.90, 97.86, 96.65, 90.71
CURVES = "accuracy", "val_accuracy", "loss", "val_loss"
SCORES = "all test images", "without duplicates", "case ignored"


class Fold(NamedTuple):
    scores: list[float]  # in %, for each of SCORES
    curves: Floats  # CURVES x epochs


def _papers(classes: int, steps: int) -> tuple[keras.Model, keras.Optimizer]:
    return networks.papers_network(classes), keras.optimizers.Adam()


def _ours(classes: int, steps: int) -> tuple[keras.Model, keras.Optimizer]:
    layers = [
        networks.character_reader(classes),
        keras.layers.Flatten(),
        keras.layers.Softmax(dtype="float32"),
    ]
    rate = keras.optimizers.schedules.PolynomialDecay(2e-3, steps, 0)
    return keras.Sequential(layers), Muon(rate, weight_decay=0.1, global_clipnorm=2.0)


class Recipe(NamedTuple):
    build: Callable[[int, int], tuple[keras.Model, keras.Optimizer]]
    haste: int  # it gets this many times fewer epochs


NETWORKS = {"Section 3.6": Recipe(_papers, 1), "LegalOCR": Recipe(_ours, 2)}


def reproduce(
    characters: Characters, out: Path, epochs: int, seed: int, report: Callable[[str], None]
) -> None:
    """Write table1.md, figure8.csv and figure8.png."""
    results: dict[str, list[Fold]] = {}
    for name in NETWORKS:
        for fold in _cross_validated(name, characters, -(-epochs // NETWORKS[name].haste), seed):
            results.setdefault(name, []).append(fold)
            report(f"{name}, fold {len(results[name])}: {fold.scores[0]:.2f}%")
    (out / "table1.md").write_text(table := _table(results), "utf-8")
    _plot({name: np.mean([fold.curves for fold in folds], axis=0) for name, folds in results.items()}, out)
    report(table)


def _cross_validated(name: str, characters: Characters, epochs: int, seed: int) -> Iterator[Fold]:
    alphabet, classes = np.unique(characters.labels, return_inverse=True)
    images = characters.images[..., None].astype(np.float32) / 255
    _, picture = np.unique([image.tobytes() for image in characters.images], return_inverse=True)
    folds = np.random.default_rng(seed).permutation(len(images)) % FOLDS
    for test in (folds == fold for fold in range(FOLDS)):
        keras.utils.set_random_seed(seed)
        network, optimizer = NETWORKS[name].build(len(alphabet), epochs * -(-int((~test).sum()) // BATCH))
        network.compile(optimizer, "sparse_categorical_crossentropy", metrics=["accuracy"])
        held_out = images[test], classes[test]
        run = network.fit(images[~test], classes[~test], BATCH, epochs, verbose=0, validation_data=held_out)
        read, true = (
            alphabet[network.predict(images[test], BATCH, verbose=0).argmax(axis=1)],
            characters.labels[test],
        )
        unseen = ~np.isin(picture[test], picture[~test])
        right = read == true, (read == true)[unseen], np.char.lower(read) == np.char.lower(true)
        yield Fold([100 * each.mean() for each in right], np.array([run.history[curve] for curve in CURVES]))


def _table(results: dict[str, list[Fold]]) -> str:
    rows = {"As published": list(PUBLISHED)} | {
        f"{name}, {score}": [fold.scores[at] for fold in folds]
        for name, folds in results.items()
        for at, score in enumerate(SCORES)
    }
    lines = [
        ["Accuracy, %", *(f"Fold {fold + 1}" for fold in range(FOLDS)), "Mean"],
        ["---"] * (FOLDS + 2),
        *([name, *(f"{score:.2f}" for score in (*row, np.mean(row)))] for name, row in rows.items()),
    ]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _plot(curves: dict[str, Floats], out: Path) -> None:
    figure = Figure((9, 3.2), layout="constrained")
    panels = figure.subplots(1, 2)
    with (out / "figure8.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["network", "epoch", *CURVES])
        for colour, (name, values) in enumerate(curves.items()):
            epochs = range(1, values.shape[1] + 1)
            table.writerows([name, epoch, *values[:, epoch - 1].round(4)] for epoch in epochs)
            for panel, (training, test) in zip(panels, values.reshape(2, 2, -1), strict=True):
                panel.plot(epochs, training, f"C{colour}--", label=f"{name}, training")
                panel.plot(epochs, test, f"C{colour}", label=f"{name}, test")
    panels[0].set(xlabel="epoch", title="(a) Accuracy, mean of the folds")
    panels[1].set(xlabel="epoch", title="(b) Loss")
    panels[0].legend()
    figure.savefig(out / "figure8.png")
