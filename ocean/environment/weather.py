"""A scene's sky, wind and water at a time, as its keyframes leave them."""

import functools
from typing import Any, NamedTuple

from ocean.arrays import Floats
from ocean.environment.wind import fine_slope_covariance, wind_history
from ocean.memo import remember_few, weakly
from ocean.scene import Scene
from ocean.scene.changes import between, changes_of, steps_between, uneased
from ocean.waves.sea_states import sea_states

# Keys move in steps of these sizes, which are too small to see, so that the sky's tables and the
# clouds' marches can be kept for some frames. The waves, and all that drifts, do not step.
_STEPS = dict.fromkeys(("sun_elevation", "sun_azimuth", "moon_elevation", "moon_azimuth"), 0.04)
_STEPS |= {"image_heading": 0.04, "moon_phase": 0.005, "cloud_cover": 0.004, "exposure": 0.015}
_STEPS |= {"visibility": 0.02, "fog_height": 0.02, "clarity": 0.02, "colour": 3e-4, "foam": 0.02}
_STEPS |= {"speed": 0.08, "direction": 0.5, "gustiness": 0.01}
_FAINTEST_COVER = 1e-6  # It keeps a layer that is yet to form, and so the shaders, from changing.


class Conditions(NamedTuple):
    """What holds for a moment."""

    scene: Scene
    """With the `sky`, the `water` and the whole `wind` of that moment. Its `waves` are not."""
    fine_slopes: Floats
    """As `fine_slope_covariance`."""


class Weather:
    """The conditions of one scene."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._changes = scene, changes_of(scene)
        self._has_clouds = any(state.sky.cloud_cover for state in self._changes.states)
        self._steps = functools.lru_cache(maxsize=2)(weakly(self._step_count))
        self._stepped = functools.lru_cache(maxsize=4)(weakly(self._conditions))

    def at(self, time: float) -> Conditions:
        """Return the same object for as long as nothing has taken a step."""
        before, after, share = self._changes.around(time)
        count = self._steps(before, after)
        return self._stepped(before, after, round(share * count) / max(count, 1))

    def _tables(self, index: int) -> dict[str, Any]:
        state, breeze = self._changes.states[index], wind_history(self._scene).breezes[index]
        wind = state.wind.model_copy(update={"speed": breeze.speed, "direction": breeze.direction})
        return {"sky": state.sky, "water": state.water, "wind": wind}

    def _step_count(self, before: int, after: int) -> int:
        pairs = zip(self._tables(before).values(), self._tables(after).values(), strict=True)
        return max(steps_between(first, second, _STEPS) for first, second in pairs)

    def _conditions(self, before: int, after: int, share: float) -> Conditions:
        scene, (start, end) = self._scene, (self._changes.times[each] for each in (before, after))
        time = start + (end - start) * float(uneased(share))
        fine = fine_slope_covariance(wind_history(scene).at(time), sea_states(scene).at(time))
        if not any(keyframe.set for keyframe in scene.keyframes):
            return Conditions(scene, fine)
        first, second = self._tables(before), self._tables(after)
        tables = {name: between(first[name], second[name], share) for name in first}
        if self._has_clouds and not tables["sky"].cloud_cover:
            tables["sky"] = tables["sky"].model_copy(update={"cloud_cover": _FAINTEST_COVER})
        return Conditions(scene.model_copy(update=tables), fine)


weather_of = remember_few(Weather)
