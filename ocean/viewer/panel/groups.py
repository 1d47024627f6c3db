"""Sorts the scene's tables under the panel's tabs, and says in a few words what each holds."""

from collections.abc import Callable
from typing import NamedTuple

from ocean.environment.wind import scene_wind
from ocean.scene import Scene


class Group(NamedTuple):
    """One tab."""

    name: str
    tint: tuple[float, float, float]
    keys: tuple[str, ...]


GROUPS = (
    Group("Sea", (0.1, 0.5, 0.55), ("waves", "wind", "water", "ripples")),
    Group("Sky", (0.25, 0.45, 0.8), ("sky", "cloud_banks", "earth")),
    Group("Things", (0.6, 0.42, 0.15), ("objects", "buoys", "islands", "coasts")),
    Group("Camera", (0.5, 0.35, 0.65), ("camera", "keyframes", "sensor")),
    Group("More", (0.4, 0.45, 0.5), ()),  # It has all the rest.
)


def gist_of(scene: Scene, key: str) -> str:
    """Such as "jonswap, wind", or "none" for a list that is empty."""
    value = getattr(scene, key)
    if isinstance(value, tuple) and value and key != "waves":
        return str(len(value))
    return _GISTS.get(key, lambda _: "")(scene) if value else "none"


def _overlays(scene: Scene) -> str:
    return ", ".join(name.replace("_", " ") for name, keys in scene.overlays if keys) or "none"


_GISTS: dict[str, Callable[[Scene], str]] = {
    "waves": lambda scene: ", ".join(dict.fromkeys(layer.model for layer in scene.waves)),
    "wind": lambda scene: "{0.speed:.1f} m/s from {0.direction:.0f}°".format(scene_wind(scene)),
    "water": lambda scene: f"{scene.water.depth:g} m deep" if scene.water.depth else "deep",
    "ripples": lambda _: "on",
    "sky": lambda scene: "panorama" if scene.sky.image else f"{scene.sky.cloud_cover:.0%} cloud",
    "camera": lambda scene: f"{scene.camera.fov:.0f}° lens",
    "overlays": _overlays,
}
