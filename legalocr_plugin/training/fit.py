"""The training loop: seeded, resumable, and leaving its weights at every checkpoint."""

import csv
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from statistics import fmean

import keras
import numpy as np
import tensorflow as tf
from matplotlib.figure import Figure

from legalocr_plugin.errors import LegalOcrError
from legalocr_plugin.training.course import Batch, Course
from legalocr_plugin.training.muon import Muon
from legalocr_plugin.training.quantize import to_litert

WARM_UP_STEPS = 200
CHECKPOINT_STEPS = 1000
HELD_OUT_BATCHES = 12
COLUMNS = "step", "seconds", "loss", "held_out_loss", "held_out_accuracy"


def fit(
    course: Course, out: Path, steps: int, seed: int, report: Callable[[str], None], start: Path | None = None
) -> None:
    """Train to `steps`, going on from the checkpoint in `out` if there is one."""
    keras.utils.set_random_seed(seed)
    network = course.network()
    if start:
        network.load_weights(start)
    optimizer = Muon(weight_decay=0.03, beta_2=0.98, global_clipnorm=2.0)
    optimizer.build(network.trainable_variables)
    state = tf.train.Checkpoint(variables=[v.value for v in network.variables + optimizer.variables])
    checkpoints = tf.train.CheckpointManager(state, out / "checkpoints", max_to_keep=2)
    weights = out / f"{course.name}.weights.h5"
    if latest := checkpoints.latest_checkpoint:
        if not (weights.exists() and _holds(latest, network.variables)):
            raise LegalOcrError(f"{out} holds the run of another network. Choose another --out.")
        state.restore(latest)

    def forward(batch: Batch) -> tf.Tensor:
        return tf.cast(network(tf.cast(batch[0], network.compute_dtype) / 255), tf.float32)

    @tf.function(reduce_retracing=True)
    def learn(batch: Batch) -> tf.Tensor:
        with tf.GradientTape() as tape:
            loss = course.loss(forward(batch), batch)
        optimizer.apply(tape.gradient(loss, network.trainable_variables))
        return loss

    held_out = [course.batch(Random(f"held out {n}")) for n in range(HELD_OUT_BATCHES)]
    losses, started = [], time.process_time()
    for step in range(int(optimizer.iterations.numpy()) + 1, steps + 1):
        optimizer.learning_rate = course.learning_rate * pace(step, steps)
        # Seeding each step on its own lets a resumed run see what an unbroken one would.
        losses.append(float(learn(course.batch(Random(f"{seed} {step}")))))
        if step % CHECKPOINT_STEPS and step < steps:
            continue
        outputs = [(forward(batch), batch) for batch in held_out]
        loss = fmean(course.loss(*pair) for pair in outputs)
        accuracy = fmean(course.accuracy(*pair) for pair in outputs)
        network.save_weights(weights)
        checkpoints.save(step)
        _record(out / course.name, (step, time.process_time() - started, fmean(losses), loss, accuracy))
        report(f"step {step}: loss {fmean(losses):.4f}, held out {loss:.4f}, accuracy {accuracy:.2%}")
        losses, started = [], time.process_time()
    (out / f"{course.name}.tflite").write_bytes(to_litert(course, network.get_weights()))


def pace(step: int, steps: int) -> float:
    """The share of the full learning rate: up, level, then down to nothing over the last 70%."""
    return min(step / WARM_UP_STEPS, 1, (steps - step + 1) / (0.7 * steps))


def _holds(checkpoint: str, variables: Sequence[keras.Variable]) -> bool:
    shapes = [tuple(shape) for _, shape in tf.train.list_variables(checkpoint)]
    return all(tuple(each.shape) in shapes for each in variables)


def _record(stem: Path, row: Sequence[float]) -> None:
    history = stem.with_suffix(".csv")
    with history.open("a", newline="") as file:
        csv.writer(file).writerows([COLUMNS] * (file.tell() == 0) + [[f"{value:.5g}" for value in row]])
    step, _, loss, held_out_loss, accuracy = np.loadtxt(history, delimiter=",", skiprows=1, ndmin=2).T
    figure = Figure((9, 3.2), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.semilogy(step, loss, label="training")
    left.semilogy(step, held_out_loss, label="held out")
    left.set(xlabel="step", title="Loss")
    left.legend()
    right.plot(step, 100 * accuracy, color="C1")
    right.set(xlabel="step", title="Accuracy on held-out renderings, %")
    figure.savefig(stem.with_suffix(".png"))
