"""`FreeFall`: keeps a body on a set course from falling faster than gravity.

Linear theory lets water pull a hull down. A height y never falls so fast exactly when y + ½·g·t²
is convex, so the height is lowered to that curve's convex hull. This cuts only the sharpest crests
of the motion, and needs no history.
"""

import functools
import math
from collections.abc import Callable

import numpy as np

from ocean.arrays import Floats
from ocean.constants import GRAVITY
from ocean.memo import weakly

FASTEST_FALL = 0.94 * GRAVITY  # The rest is left for what lies between samples.

_STEP_S, _BLOCK_STEPS = 1 / 32, 16
# A cut reaches past a fall that is too fast by under half that fall's length, which is under 2 s.
_FLANK_BLOCKS = 2
_CUBIC_B_SPLINE = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6


class FreeFall:
    """`heights` gives those of linear theory, and `is_at_risk` whether they may fall too fast."""

    def __init__(
        self, heights: Callable[[Floats], Floats], is_at_risk: Callable[[float], bool], span: float
    ) -> None:
        """The `span` of the heights, in metres, limits how long a leap lasts."""
        self.is_at_risk = is_at_risk
        self._reach = 1 + math.ceil(math.sqrt(8 * span / FASTEST_FALL) / (_BLOCK_STEPS * _STEP_S))
        self._heights = functools.lru_cache(maxsize=4 * (self._reach + _FLANK_BLOCKS))(
            lambda block: heights((block * _BLOCK_STEPS + np.arange(_BLOCK_STEPS)) * _STEP_S)
        )
        self._cuts = functools.lru_cache(maxsize=4)(weakly(self._cuts_of))

    def cut_at(self, time: float) -> float:
        """Return what to add to the height, which is mostly 0."""
        block, step = divmod(math.floor(time / _STEP_S), _BLOCK_STEPS)
        if (cuts := self._cuts(block)) is None:
            return 0.0
        past = time / _STEP_S % 1
        return float(past ** np.arange(4) @ _CUBIC_B_SPLINE @ cuts[step : step + 4])

    def _cuts_of(self, block: int) -> Floats | None:
        """From the step before a block to the second after it."""
        if not self.is_at_risk(block * _BLOCK_STEPS * _STEP_S):
            return None
        if np.diff(self._curve_around(block, _FLANK_BLOCKS), 2).min() >= 0:
            return None
        curve = self._curve_around(block, self._reach)
        cuts, first = _convex_minorant(curve) - curve, self._reach * _BLOCK_STEPS - 1
        return cuts[first : first + _BLOCK_STEPS + 3]

    def _curve_around(self, block: int, reach: int) -> Floats:
        around = range(block - reach, block + reach + 1)
        heights = np.concatenate([self._heights(each) for each in around])
        return heights + FASTEST_FALL / 2 * (np.arange(len(heights)) * _STEP_S) ** 2


def _convex_minorant(values: Floats) -> Floats:
    """Points that stand over their neighbours' chord are dropped until none is left."""
    kept = np.arange(len(values))
    while (are_peaks := np.diff(np.diff(values[kept]) / np.diff(kept)) < 0).any():
        kept = np.delete(kept, 1 + np.flatnonzero(are_peaks))
    return np.interp(np.arange(len(values)), kept, values[kept])
