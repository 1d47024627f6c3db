"""The cloth solver: flags that are pinned along their hoists and blown by the wind."""

import functools
import math

import numpy as np

from ocean.arrays import Floats
from ocean.environment.wind import WindHistory
from ocean.gpu import Bindings
from ocean.sim.grid import SimulationGrid, Solver
from ocean.waves.physics import towards

COLUMNS, ROWS = 25, 16
SPACING_M = 0.05

_STEP_S = 1 / 600
_MEMORY_S = 3.5
_SPELL_STEPS = 60  # The wind is looked up once in so many.
# A flag flies straight out in this wind. More only makes it flutter faster.
_STREAMING_WIND = 5.6  # m/s
_FLUTTER_WAVES_M = np.array([0.85, 0.53, 9.0])  # Two run down the flag, and one is the gusts.
_FLUTTER_SPEED_SHARE = 0.3
_FASTEST_FLUTTER = 2.8  # m/s


def _flutter_speeds(speeds: Floats, ways: Floats) -> Floats:
    return (_FLUTTER_SPEED_SHARE * speeds).clip(max=_FASTEST_FLUTTER)


class FlagWind(Bindings, glsl="sim/flag_wind.glsl"):
    """The air that the flags fly in, during one step."""

    downwind: Floats
    wind_speed: float
    flutter_turns: Floats
    flutter_waves: Floats
    step_seconds: float


class ClothSolver(Solver):
    """Flags lie one under another. A point has two texels: its position now, and a step ago.

    Eddies are prescribed and the air damps all else, so a flag forgets its past in seconds.
    """

    def __init__(self, flags: int, wind: WindHistory) -> None:
        size = (2 * COLUMNS, ROWS * flags)
        super().__init__("flags", size, _STEP_S, round(_MEMORY_S / _STEP_S))
        self._wind = wind
        self._air = functools.lru_cache(maxsize=1)(self._air_for_a_spell)

    def wind_at(self, step: int) -> FlagWind:
        """The wind and its eddies at a step."""
        spell, steps = divmod(step, _SPELL_STEPS)
        downwind, speed, start, end = self._air(spell)
        return FlagWind(
            downwind=downwind,
            wind_speed=speed,
            flutter_turns=(start + (end - start) * steps / _SPELL_STEPS) / _FLUTTER_WAVES_M % 1,
            flutter_waves=_FLUTTER_WAVES_M,
            step_seconds=_STEP_S,
        )

    def _air_for_a_spell(self, spell: int) -> tuple[Floats, float, float, float]:
        """Return its way, its speed, and how far the eddies have run at its start and its end."""
        times = np.array([spell, spell + 1]) * _SPELL_STEPS * _STEP_S
        wind, (start, end) = (
            self._wind.at(times[0]),
            self._wind.run(times, _flutter_speeds).tolist(),
        )
        speed = _STREAMING_WIND * math.tanh(wind.speed / _STREAMING_WIND)
        return -towards(wind.direction) if speed else np.array([1.0, 0.0]), speed, start, end

    def begin(self, grid: SimulationGrid, step: int) -> None:
        grid.apply("sim/cloth.kernel", self.wind_at(step), is_hoisting=True)

    def step(self, grid: SimulationGrid, step: int) -> None:
        grid.apply("sim/cloth.kernel", self.wind_at(step), is_hoisting=False)
