"""How different two pictures look, by FLIP (Andersson et al. 2020)."""

from dataclasses import dataclass

import flip_evaluator
import numpy as np

from ocean.arrays import Pixels


@dataclass(frozen=True)
class Difference:
    """`mean` runs from 0 (identical) to 1. `picture` shows where: black is equal, bright is not."""

    mean: float
    picture: Pixels


def compare(expected: Pixels, actual: Pixels) -> Difference:
    """Compare two sRGB pictures of the same size."""
    pair = [np.ascontiguousarray(pixels, np.float32) / 255 for pixels in (expected, actual)]
    heat_map, mean, _ = flip_evaluator.evaluate(*pair, "LDR")
    return Difference(float(mean), np.round(heat_map * 255).astype(np.uint8))
