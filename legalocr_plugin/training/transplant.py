"""Begin one script's reader from another's, which already knows strokes, wear and the Latin letters."""

from pathlib import Path

import numpy as np

from legalocr_plugin.recognize.cut import Cut
from legalocr_plugin.training import networks
from legalocr_plugin.training.course import Reading

UNLIKELY = -4.0  # the first bias of a letter that the other alphabet lacks


def transplanted(start: Path, course: Reading, out: Path) -> Path:
    """Weights for the course's network. `start` lies beside its alphabet."""
    alphabet = (start.parent / "alphabet.txt").read_text("utf-8")
    donor, network = networks.line_reader(len(alphabet), Cut.of(start.parent).rows), course.network()
    donor.load_weights(start)
    *body, kernel, bias = donor.get_weights()
    body = [
        np.pad(old, [((want - have) // 2,) * 2 for want, have in zip(new.shape, old.shape, strict=True)])
        for old, new in zip(body, network.get_weights(), strict=False)
    ]
    places = np.array([*map(alphabet.find, course.alphabet), *range(len(alphabet), len(bias))])
    network.set_weights(
        [*body, kernel[..., places] * (places >= 0), np.where(places < 0, UNLIKELY, bias[places])]
    )
    network.save_weights(path := out / "start.weights.h5")
    return path
