"""The pattern of all foam: rafts of bubbles that burst into holes, which a turbulent flow carries.

Its boils open some holes wide and crowd others shut, and its eddies draw the strands out.
"""

import functools

import numpy as np

from ocean.arrays import Floats
from ocean.cache import stored
from ocean.progress import slow
from ocean.render.textures.patterns import (
    as_texels,
    cycles_per_side,
    domain_warp,
    fractal,
    power_law,
    standardised,
    to_normal_distribution,
    worley,
)

LACE_TEXELS = 512

# The flows that have carried it, from the last to the first. Each has a band of cycles a side, how
# many texels it moves the foam out of its boils, and how many around its eddies.
_FLOWS = (((2, 9), 3.0, 5.5), ((20, 110), 0.3, 0.5), ((6, 30), 1.2, 1.9), ((3, 12), 2.4, 3.0))
_FLOW_FALL_OFF = 2.2
_STEPS = 2  # Through each flow.
_NETS = {8: 0.7, 16: 1.0, 32: 0.7, 64: 0.45}  # The strength of a net of that many holes a side.


@functools.cache
@slow("Making foam")
@stored
def lace_texels() -> Floats:
    """A net and streaks, which are standard normal, and then their squares."""
    side = LACE_TEXELS
    web = to_normal_distribution(_carried(_holed_raft()) + 0.05 * fractal(side, (6, 250), 0.6, 9))
    lines = fractal(side, (8, 200), 0.8, seed=10, stretch=6)
    lines += 0.35 * fractal(side, (3, 12), 0.5, seed=7, stretch=2)
    meander = 3.2 * fractal(side, (5, 70), 1.45, seed=6)
    streaks = standardised(domain_warp(lines, 0 * lines, meander))
    return as_texels([web, streaks, web**2, streaks**2])


def _holed_raft() -> Floats:
    """Bubbles burst from the middle outward, so holes are round, and strands have holes too."""
    raft = 0.1 * fractal(LACE_TEXELS, (3, 30), 1.0, seed=8)
    for count, strength in _NETS.items():
        nearest, second = worley(LACE_TEXELS, count, seed=count)
        raft += strength * (nearest / second) ** 2.5
    return raft


def _carried(pattern: Floats) -> Floats:
    """Each texel is traced back through the flows, to where its foam began."""
    side, random = LACE_TEXELS, np.random.Generator(np.random.PCG64(4))
    places: Floats = np.indices((side, side), np.float32) + side
    rows, columns = places

    def read(field: Floats) -> Floats:
        wrapped = rows.astype(np.int32) & side - 1, columns.astype(np.int32) & side - 1
        taken: Floats = field.take(wrapped[0] * side + wrapped[1])
        return taken

    for band, boiling, swirling in _FLOWS:
        (right, down), (left, up) = (_gradients(band, random) for _ in range(2))
        along, across = boiling * right - swirling * up, boiling * down + swirling * left
        for _ in range(_STEPS):
            columns, rows = columns + read(along) / _STEPS, rows + read(across) / _STEPS
    return read(pattern)


def _gradients(band: tuple[int, int], random: np.random.Generator) -> Floats:
    """Of a random potential, along the rows and across them. Each is standard normal."""
    cycles = np.array(cycles_per_side(LACE_TEXELS), np.float32)
    phases = 2 * np.pi * random.random(cycles.shape[1:], np.float32)
    modes = power_law(np.hypot(*cycles), band, _FLOW_FALL_OFF) * np.exp(1j * phases)
    return standardised(np.fft.irfft2(1j * cycles * modes))
