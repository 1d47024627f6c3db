"""`Rig`: a camera that may follow keyframes, ride on an object, and aim and focus at another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ocean.arrays import Floats, signed_degrees
from ocean.bodies.pose import Span, rotation
from ocean.errors import SceneError
from ocean.geometry.view import View
from ocean.scene import Camera, Scene
from ocean.scene.camera import mount_index, named_objects
from ocean.scene.keyframes import Keyframe, aims_on_path, camera_keyframes, camera_on_path
from ocean.scene.opencv import angles_of
from ocean.scene.schema import body_names
from ocean.scene.sky import curvature_of

if TYPE_CHECKING:
    from ocean.bodies.state import BodyState
    from ocean.world.state import WorldState

BodyAt = Callable[[int], "BodyState"]
"""Gives an object, a buoy or a vessel by its index, at the time in question."""

_NEAREST_FOCUS_M = 0.01


@dataclass(frozen=True)
class Rig:
    """Its cameras are in the world's terms: they name no object, and their focus is in metres."""

    camera: Camera
    keyframes: tuple[Keyframe, ...] = ()

    @staticmethod
    def of(scene: Scene) -> "Rig":
        """Return the scene's own."""
        return Rig(scene.camera, camera_keyframes(scene.keyframes))

    def bodies(self, scene: Scene) -> set[int]:
        """Return the indices of all that it depends on."""
        tables = (self.camera, *self.keyframes)
        return {_index(scene, *item) for each in tables for item in named_objects(each).items()}

    def spans(self, state: "WorldState") -> list[Span]:
        """Return when its keyframes and its bodies' tracks start and end."""
        spans = [(self.keyframes[0].time, self.keyframes[-1].time)] if self.keyframes else []
        for index in self.bodies(state.moment.scene):
            spans += motion.trajectory.spans if (motion := state.body(index).motion) else ()
        return spans

    def at(self, state: "WorldState", offset: float = 0.0) -> Camera:
        """Return the camera `offset` seconds from a state of the world."""
        scene, time = state.moment.scene, state.moment.time + offset
        return self.among(scene, time, lambda index: state.body(index).after(offset))

    def among(self, scene: Scene, time: float, body_at: BodyAt) -> Camera:
        """Return the camera at a time."""
        camera = camera_on_path(self.camera, self.keyframes, time)
        start = _in_world(camera, scene, body_at)
        before, after, share = aims_on_path(self.camera, self.keyframes, time)
        if before == after:
            return start
        return _between(start, _in_world(camera.model_copy(update=after), scene, body_at), share)


def _in_world(camera: Camera, scene: Scene, body_at: BodyAt) -> Camera:
    if not (camera.mount or camera.look_at or isinstance(camera.focus, str)):
        return camera
    bodies = {key: body_at(_index(scene, key, name)) for key, name in named_objects(camera).items()}
    mount, target = (
        bodies.get("mount"),
        _middle(bodies["look_at"]) if "look_at" in bodies else camera.look_at,
    )
    placed, curvature = mount.carry(camera) if mount else camera, curvature_of(scene.earth)
    if target is not None:
        toward = View(placed, (1, 1), curvature).offsets_to(np.array(target))
        placed = _aimed(camera, mount, toward)
    subject, focus = _middle(bodies["focus"]) if "focus" in bodies else target, camera.focus
    if subject is not None and not isinstance(focus, float):
        view = View(placed, (1, 1), curvature)
        seen = view.in_camera_axes(np.array(subject))
        depth = float(view.depths_of(seen))
        focus = max(depth if depth > 0 else math.hypot(*seen), _NEAREST_FOCUS_M)
    return placed.model_copy(update={"look_at": None, "focus": focus})


def _aimed(camera: Camera, mount: "BodyState | None", toward: Floats) -> Camera:
    """It pans and tilts on its mount, so unless it is stabilised it still rolls with that."""
    east, up, south = (mount.carrying_axes(camera) @ toward if mount else toward).tolist()
    heading, pitch = math.atan2(east, -south), math.atan2(up, math.hypot(east, south))
    if math.hypot(east, south) < 1e-9:  # Straight up or down, any heading would do.
        heading = math.radians(camera.heading)
    angles = {"heading": math.degrees(heading) % 360, "pitch": math.degrees(pitch)}
    turned = camera.model_copy(update=angles)
    return mount.carry(turned) if mount else turned


def _middle(body: "BodyState") -> Floats:
    """Of the box that holds it, were it upright. A shot should not sway with a mast."""
    heading, _, _ = angles_of(body.axes[0], -body.axes[2])
    middle: Floats = body.position + rotation(np.radians([heading, 0, 0])) @ body.shape.centre
    return middle


def _between(start: Camera, end: Camera, share: float) -> Camera:
    """Angles go the shorter way. The focus and the aperture go evenly in their reciprocals."""
    keys: dict[str, float | None] = {}
    for name, least in (("heading", 0), ("pitch", -180), ("roll", -180)):
        turn = signed_degrees(getattr(end, name) - getattr(start, name))
        keys[name] = (getattr(start, name) + share * turn - least) % 360 + least
    for name in ("focus", "f_stop"):
        first, last = (1 / (getattr(each, name) or math.inf) for each in (start, end))
        reciprocal = first + share * (last - first)
        most = 64 if name == "f_stop" else 1e8  # The limits of a `Camera`, beyond which is none.
        keys[name] = 1 / reciprocal if reciprocal * most > 1 else None
    return start.model_copy(update=keys)


def _index(scene: Scene, key: str, name: str) -> int:
    try:
        return mount_index(name, body_names(scene))
    except SceneError as error:
        raise SceneError(f"camera.{key}: {error}") from None
