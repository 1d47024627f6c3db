"""The wave edge's chain of springs, which is driven at its right end."""

import cmath
import math

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.overlays.model import STEP_S
from ocean.scene.overlays import WaveEdgeKeys

_PASSES = 2  # Each step spreads the heights' differences this many times.
# It starts from rest at time 0. After this long only the drive's steady swell is left.
_SETTLING_STEPS = 1800
_SPLASH_MEMORY_STEPS = 720


class Chain:
    """A `Simulation` of heights in design pixels, upward from rest."""

    def __init__(self, keys: WaveEdgeKeys) -> None:
        self._keys = keys
        self.heights: Floats = np.zeros(keys.points)
        self.velocities: Floats = np.zeros(keys.points)
        self._swell = _steady_swell(keys)

    def swell(self, step: int) -> Floats:
        """The heights at a step, had nothing but the drive ever moved them."""
        heights: Floats = (self._swell * cmath.exp(1j * self._drive_angle(step))).imag
        return heights

    def heights_after(self, step: int, fraction: float) -> Floats:
        """Carried on toward the next step, so that a quick display shows smooth motion."""
        heights = self.heights + self.velocities * (fraction * STEP_S)
        heights[-1] += self._drive(step + fraction) - self._drive(step)
        return heights

    def first_step(self, step: int) -> int:
        return 0 if 0 <= step <= _SETTLING_STEPS else step - _SPLASH_MEMORY_STEPS

    def restart(self, step: int) -> None:
        self.heights[:] = self.swell(step) if step else 0
        self.velocities[:] = (self.heights - self.swell(step - 1)) / STEP_S if step else 0
        self.velocities[-1] = 0

    def take_step(self, step: int) -> None:
        heights, velocities = self.heights, self.velocities
        heights[-1] = self._drive(step)
        pulls = (heights[1:] - heights[:-1]) * (_PASSES * self._keys.coupling)
        velocities[:-1] += pulls
        velocities[1:] -= pulls
        velocities[-1] = 0
        velocities *= self._keys.damping
        heights += velocities * STEP_S

    def _drive(self, step: float) -> float:
        return self._keys.drive_amplitude * math.sin(self._drive_angle(step))

    def _drive_angle(self, step: float) -> float:
        return math.tau * (step * STEP_S / self._keys.drive_period % 1)


def _steady_swell(keys: WaveEdgeKeys) -> Complexes:
    """The complex amplitudes that `take_step` turns by exactly the drive's angle."""
    turn = cmath.exp(1j * math.tau * STEP_S / keys.drive_period)
    stiffness = keys.damping * _PASSES * keys.coupling * STEP_S
    free = keys.points - 1
    springs = np.eye(free, k=1) + np.eye(free, k=-1) - 2 * np.eye(free)
    springs[0, 0] = -1  # The left end has one neighbour.
    inertia = (turn - 1) * (1 - keys.damping / turn)
    driving = np.zeros(free, complex)
    driving[-1] = stiffness * keys.drive_amplitude * turn
    amplitudes = np.linalg.solve(inertia * np.eye(free) - stiffness * springs, driving)
    return np.append(amplitudes, keys.drive_amplitude)
