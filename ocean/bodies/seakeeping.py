"""`Seakeeping`: how one hull answers one steady sea, along its trajectory."""

import functools
import math
import operator

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.bodies.raos import Raos
from ocean.bodies.shape import Shape
from ocean.bodies.trajectory import Straight, Trajectory
from ocean.waves.field import WaveField
from ocean.waves.modes import MOST_MODES, Modes, strongest_modes
from ocean.waves.snapshot import LocalWaves

# On a track, the waves' effect on a hull is worked out this often, and blended in between.
_KNOT_SECONDS = 0.5


class Seakeeping:
    """Each method takes the phasors that `felt_waves` gives for its `modes`."""

    def __init__(self, field: WaveField, shape: Shape, floats: bool, trajectory: Trajectory):
        self.modes, self._trajectory = modes_felt_by(field, shape), trajectory
        self._raos = functools.lru_cache(maxsize=4)(
            functools.partial(Raos.of, self.modes, shape, floats)
        )
        self._steering = functools.lru_cache(maxsize=8)(functools.partial(_steering, trajectory))

    def raos_at(self, time: float) -> Raos:
        """Return the response that is nearest to a time."""
        return max(self._blend_at(time), key=operator.itemgetter(0))[1]

    def motion(self, times: Floats, waves: Complexes) -> Floats:
        """(N, 5): its displacement, its pitch and its roll."""
        motion = np.zeros((len(waves), 5))
        for row, time in enumerate(times.tolist()):
            for weight, raos in self._blend_at(time):
                motion[row] += weight * raos.motion(waves[row : row + 1])[0]
        return motion

    def _blend_at(self, time: float) -> list[tuple[float, Raos]]:
        """By a quadratic B-spline, so that its velocity never jumps."""
        if isinstance(self._trajectory, Straight):
            return [(1.0, self._raos(*self._steering(0)))]
        knot = round(time / _KNOT_SECONDS)
        past = time / _KNOT_SECONDS - knot
        weights = ((0.5 - past) ** 2 / 2, 0.75 - past**2, (0.5 + past) ** 2 / 2)
        knots = (self._raos(*self._steering(knot + step)) for step in (-1, 0, 1))
        return list(zip(weights, knots, strict=True))


def modes_felt_by(field: WaveField, shape: Shape, most: int = MOST_MODES) -> Modes:
    """Return the modes that matter to a hull. Hulls of about one size share them."""
    felt = 2.0 ** round(math.log2(shape.hull.beam * shape.hull.length) / 2)
    return strongest_modes(field, felt, most)


def felt_waves(modes: Modes, places: Floats, times: Floats, around: LocalWaves | None) -> Complexes:
    """(N, modes): the phasors at some places, less what a shore takes from them."""
    waves = modes.phasors(places, times)
    if around:
        waves *= around.shares(places)[modes.parts.astype(int)].T
    return waves


def _steering(trajectory: Trajectory, knot: int) -> tuple[float, ...]:
    """Return the heading and the velocity at a knot."""
    progress = trajectory.at(np.array([knot * _KNOT_SECONDS]))
    return (*progress.headings.tolist(), *progress.velocities[0].tolist())
