"""Keyframes, and the camera's path through them."""

import bisect
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from ocean.arrays import Floats, signed_degrees, smoothstep
from ocean.memo import remember_few, remember_last
from ocean.scene.camera import Camera, Focus, Target, camera_with
from ocean.scene.fields import MAX_TIME_S, Coordinate, FrozenDict, Table, bearing, number

MAX_KEYFRAMES = 4096

_AIMING = ("look_at", "focus", "f_stop")
_TURNING = [3, 5]  # The columns of heading and roll.


def _dotted(table: Any) -> Any:
    """TOML reads a dotted key that has no quotes as tables within tables."""
    if not isinstance(table, dict):
        return table
    return {key: value for key, value in _flattened(table).items() if value is not None}


def _flattened(table: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, dict):
            flat |= {f"{key}.{inner}": each for inner, each in _flattened(value).items()}
        else:
            flat[key] = tuple(value) if isinstance(value, list) else value
    return flat


# Each value is checked by the key that it is for, once the scene is whole.
_Setting = Annotated[
    Any,
    WithJsonSchema(
        {"type": "number", "minimum": -1e7, "maximum": 1e7, "unit": "", "alternative": "a colour"}
    ),
]
_Settings = Annotated[dict[str, _Setting], BeforeValidator(_dotted), AfterValidator(FrozenDict)]


class Keyframe(Table):
    """The camera and the weather at a time. What it leaves out stays as it was."""

    time: float = number(-MAX_TIME_S, MAX_TIME_S, "s")
    """Each must be later than the last."""
    position: tuple[Coordinate, Coordinate, Coordinate] | None = None
    """x east, y up, z south."""
    heading: float | None = bearing(None)
    """The camera turns to it the shorter way round."""
    pitch: float | None = number(-90, 90, "degrees", None)
    """Positive looks up."""
    roll: float | None = number(-360, 360, "degrees", None)
    """Positive dips the camera's right side."""
    fov: float | None = number(1, 360, "degrees", None)
    """The vertical field of view."""
    look_at: Target = None
    """The camera pans to it by this time. A later `heading` or `pitch` ends that."""
    focus: Focus = None
    """The focus is pulled to it by this time."""
    f_stop: float | None = number(0.5, 64, "", None)
    """The f-number."""
    set: _Settings | None = None
    """The weather by this time, such as `{ "waves.0.speed" = 18 }`. It eases there from the last
    keyframe that sets any or has only a time, or else from the first.
    [Weather that changes](weather.md) lists the keys."""

    @property
    def has_camera_keys(self) -> bool:
        """Whether it gives any of the camera's keys."""
        return any(value is not None for name, value in self if name not in ("time", "set"))


@remember_few
def camera_keyframes(keyframes: tuple[Keyframe, ...]) -> tuple[Keyframe, ...]:
    """Return those of the camera's path. One that only sets the weather does not stop it."""
    kept = tuple(each for each in keyframes if each.has_camera_keys or each.set is None)
    is_moved = any(each.has_camera_keys for each in kept)
    return kept if is_moved or len(kept) == len(keyframes) else ()


def with_path(keyframes: Sequence[Keyframe], path: Sequence[Keyframe]) -> list[Keyframe]:
    """Return keyframes that set the same weather at the same times, with another camera's path."""
    settings = [
        (each.time, each.set)
        for each in keyframes
        if each.set is not None or not each.has_camera_keys
    ]
    if not any(keys for _, keys in settings):
        return list(path)
    if not (first := keyframes[0]).set and first.has_camera_keys:
        settings.insert(0, (first.time, None))
    # An empty table holds the weather, and does not stop the camera.
    by_time = {time: Keyframe(time=time, set=keys or {}) for time, keys in settings}
    for each in path:
        held = by_time[each.time].set if each.time in by_time else None
        by_time[each.time] = each.model_copy(update={"set": held})
    return [by_time[time] for time in sorted(by_time)]


Aim = dict[str, Any]
"""A camera's `look_at`, `focus` and `f_stop`, and during a pan its `heading` and `pitch`."""


def aims_on_path(
    first: Camera, keyframes: Sequence[Keyframe], time: float
) -> tuple[Aim, Aim, float]:
    """Return those of the keyframes before and after a time, and its eased share of the way."""
    aim = {key: getattr(first, key) for key in _AIMING}
    passed = bisect.bisect(keyframes, time, key=lambda each: each.time)
    for keyframe in keyframes[: max(passed, 1)]:
        aim = _aim_after(aim, keyframe)
    if passed in (0, len(keyframes)):
        return aim, aim, 0.0
    before, after = keyframes[passed - 1 : passed + 1]
    along = (time - before.time) / (after.time - before.time)
    next_aim = _aim_after(aim, after)
    if aim["look_at"] != next_aim["look_at"]:  # The pan starts or ends at a keyframe's own angles.
        angles = _poses(first, tuple(keyframes))[1][passed - 1 : passed + 1, 3:5].tolist()
        aim, next_aim = (
            each | {"heading": heading % 360, "pitch": pitch}
            for each, (heading, pitch) in zip((aim, next_aim), angles, strict=True)
        )
    return aim, next_aim, float(smoothstep(0, 1, np.array(along)))


def _aim_after(aim: Aim, keyframe: Keyframe) -> Aim:
    is_turned = keyframe.heading is not None or keyframe.pitch is not None
    given = {key: value for key in _AIMING if (value := getattr(keyframe, key)) is not None}
    return aim | ({"look_at": None} if is_turned else {}) | given


def camera_on_path(first: Camera, keyframes: Sequence[Keyframe], time: float) -> Camera:
    """Return the camera on a spline that overshoots no keyframe, and rests beyond both ends."""
    if not keyframes:
        return first
    times, poses = _poses(first, tuple(keyframes))
    pose = poses[0] if len(times) == 1 else _monotone_cubic(times, poses, time)
    x, y, z, heading, pitch, roll, fov = np.clip(pose, poses.min(0), poses.max(0)).tolist()
    angles = {"heading": heading % 360, "pitch": pitch, "roll": signed_degrees(roll)}
    return camera_with(
        first, position=(x, y, z), fov=fov, **(angles | aims_on_path(first, keyframes, time)[0])
    )


@remember_last
def _poses(first: Camera, keyframes: Sequence[Keyframe]) -> tuple[Floats, Floats]:
    keys, rows = dict(first), []
    for keyframe in keyframes:
        keys |= {name: value for name, value in keyframe if value is not None}
        rows.append([*keys["position"], keys["heading"], keys["pitch"], keys["roll"], keys["fov"]])
    poses = np.array(rows)
    poses[:, _TURNING] = np.unwrap(poses[:, _TURNING], period=360, axis=0)
    return np.array([key.time for key in keyframes]), poses


def _monotone_cubic(times: Floats, values: Floats, time: float) -> Floats:
    """Hermite, with the harmonic mean of the slopes on either side (Fritsch and Butland 1984)."""
    last = len(times) - 2
    index = min(max(int(np.searchsorted(times, time)) - 1, 0), last)
    span = times[index + 1] - times[index]
    stretches = (max(index - 1, 0), index, min(index + 1, last))
    before, here, after = (
        (values[each + 1] - values[each]) * (span / (times[each + 1] - times[each]))
        for each in stretches
    )
    start, end = (
        np.divide(2 * here * beside, here + beside, out=0 * here, where=here * beside > 0)
        for beside in (before, after)
    )
    along = min(max((time - times[index]) / span, 0.0), 1.0)
    bulge = (1 - along) * (start - here) - along * (end - here)
    pose: Floats = values[index] + along * here + along * (1 - along) * bulge
    return pose
