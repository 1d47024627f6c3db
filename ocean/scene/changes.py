"""What the keyframes' `set` does to the weather, and how that eases from one to the next."""

import bisect
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np
from pydantic import ValidationError

from ocean.errors import suggest
from ocean.memo import remember_few
from ocean.scene.attachments import contents_in
from ocean.scene.fields import KeyedError, Table
from ocean.scene.keys import schema_of
from ocean.scene.layers import WaveLayer
from ocean.scene.overrides import split_key
from ocean.scene.problems import explain
from ocean.scene.sky import Sky

if TYPE_CHECKING:
    from ocean.scene.schema import Scene, Water, Wind

_WATER_KEYS = ("foam", "colour", "clarity")
_BEARINGS = {"direction", "sun_azimuth", "moon_azimuth", "image_heading"}
_RATIOS = {"visibility", "clarity", "fetch", "fog_height"}  # They ease by equal factors.
# These scale or turn a pattern about the origin, so that far from there it would race.
_RACING = {
    "sky": {"cloud_altitude"},
    "gerstner layer": {"wavelength", "direction"},
    "sincos layer": {"scale", "speed"},
}
_PLACED_BY_UTC = {"sun_elevation", "sun_azimuth", "moon_elevation", "moon_azimuth", "moon_phase"}
_LONGEST_LEAD_S = 1e7  # A later time is surely Unix time.

_Table = TypeVar("_Table", bound=Table)


class WeatherKeys(NamedTuple):
    """The tables that keyframes can change."""

    waves: tuple[WaveLayer, ...]
    wind: "Wind"
    sky: Sky
    water: "Water"


@dataclass(frozen=True, eq=False)
class Changes:
    """The weather at some rising times. It rests before the first, and after the last."""

    times: tuple[float, ...]
    states: tuple[WeatherKeys, ...]

    def around(self, time: float) -> tuple[int, int, float]:
        """Return the states before and after a time, and its eased share of the way."""
        after = bisect.bisect(self.times, time)
        if after in (0, len(self.times)):
            return max(after - 1, 0), max(after - 1, 0), 0.0
        along = (time - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        return after - 1, after, eased(along)


def eased(along: Any) -> Any:
    """Return the share of a change that is made by that share of its time."""
    return along * along * (3 - 2 * along)


def uneased(share: Any) -> Any:
    """Return the inverse of `eased`."""
    return 0.5 - np.sin(np.arcsin(1 - 2 * share) / 3)


@remember_few
def changes_of(scene: "Scene") -> Changes:
    """A first keyframe that sets anything after time 0 is eased into from there."""
    state = WeatherKeys(scene.waves, scene.wind, scene.sky, scene.water)
    if not any(keyframe.set for keyframe in scene.keyframes):
        return Changes((0.0,), (state,))
    first = scene.keyframes[0]
    if first.set and first.time > _LONGEST_LEAD_S:
        raise KeyedError(
            ("keyframes", 0, "set"),
            "would ease in all the way from time 0; put a keyframe with only a `time` before it, "
            "where the change is to begin",
        )
    by_time = {0.0: state} if first.set and first.time > 0 else {first.time: state}
    for index, keyframe in enumerate(scene.keyframes):
        if keyframe.set is not None or not keyframe.has_camera_keys:
            for key, value in (keyframe.set or {}).items():
                try:
                    state = _with_key(state, key, value, has_past=keyframe.time > min(by_time))
                except ValueError as error:
                    raise KeyedError(("keyframes", index, "set"), f"{key}: {error}") from None
            by_time[keyframe.time] = state
    return Changes(tuple(by_time), tuple(by_time.values()))


def _with_key(state: WeatherKeys, key: str, value: Any, has_past: bool) -> WeatherKeys:
    *path, name = split_key(key)
    if path in (["wind"], ["sky"], ["water"]):
        kind = str(path[0])
        changed = _changed(getattr(state, kind), kind, str(name), value, has_past)
        return state._replace(**{kind: changed})
    if len(path) != 2 or path[0] != "waves" or not isinstance(index := path[1], int):
        raise ValueError("cannot be set here; a keyframe sets keys of waves.N, wind, sky and water")
    if index >= len(state.waves):
        raise ValueError(f"there is no such layer, since the scene has {len(state.waves)}")
    layer = _changed(
        state.waves[index], f"{state.waves[index].model} layer", str(name), value, has_past
    )
    return state._replace(waves=(*state.waves[:index], layer, *state.waves[index + 1 :]))


def _changed(table: _Table, kind: str, name: str, value: Any, has_past: bool) -> _Table:
    nodes = schema_of(type(table))["properties"]
    if name not in nodes:
        raise ValueError(f"unknown key; {suggest(name, nodes)}")
    is_smooth = name in _WATER_KEYS if kind == "water" else nodes[name].get("type") == "number"
    if not is_smooth or name in _RACING.get(kind, ()):
        raise ValueError("cannot change smoothly, so a keyframe cannot set it")
    if name in _PLACED_BY_UTC and (getattr(table, "utc", None) or getattr(table, "image", None)):
        raise ValueError(
            "has no effect, since `sky.utc` or `sky.image` places the sun and the moon"
        )
    if getattr(table, name) is None and has_past and kind != "wind":
        raise ValueError("has no value to ease from; give it one in the scene too")
    try:
        return table.model_validate(dict(table) | {name: value}, context=contents_in(table))
    except ValidationError as error:
        raise ValueError(explain(error, type(table))[0].complaint) from None


def between(first: _Table, second: _Table, share: float) -> _Table:
    """Return a table that is that share of the way from one to another."""
    keys = {}
    for name, start, end in _differences(first, second):
        value = start + share * (end - start)
        value = np.exp(value) if name in _RATIOS else value % 360 if name in _BEARINGS else value
        keys[name] = tuple(value.tolist()) if value.ndim else float(value)
    return first.model_copy(update=keys) if keys else first


def steps_between(first: Table, second: Table, sizes: dict[str, float]) -> int:
    """Return how many steps of those sizes, by key, the largest change takes. Ratios are logs."""
    changes = (
        float(np.abs(end - start).max()) / sizes.get(name, math.inf)
        for name, start, end in _differences(first, second)
    )
    return math.ceil(max(changes, default=0))


def _differences(first: Table, second: Table) -> Iterator[tuple[str, Any, Any]]:
    """Yield each key that differs, with its two values on the scale that it eases evenly on."""
    for name, value in first if first is not second else ():
        if value != (other := getattr(second, name)) and None not in (value, other):
            start, end = np.array(value, float), np.array(other, float)
            if name in _BEARINGS:
                start, end = np.unwrap([start, end], period=360)  # As `WindHistory` turns.
            yield (name, np.log(start), np.log(end)) if name in _RATIOS else (name, start, end)
