"""A Gymnasium environment, in which a boat must reach a goal among traffic.

Importing this registers `Ocean/Navigate-v0`, which `gymnasium.make("ocean.gym:…")` does by itself.
"""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Floats, Size
from ocean.errors import SceneError, import_extra
from ocean.render.core.quality import quality_named
from ocean.render.renderer import OfflineRenderer, checked_size
from ocean.sailing.controls import Controls
from ocean.sailing.obstacles import Obstacles
from ocean.sailing.passages import Passages
from ocean.sailing.simulation import Simulation
from ocean.scene import SceneSource
from ocean.waves.physics import towards

import_extra("gymnasium", "gym", "a Gymnasium environment")

import gymnasium  # noqa: E402

STEP_S = 0.25
NEIGHBOURS = 8

_FARTHEST_M, _FASTEST = 1e6, 300.0  # Observations are clipped to these.
_CAPSIZED_DEGREES = 90.0
_VIDEO_SIZE = (640, 360)

Observation = dict[str, NDArray[Any]]


class Navigate(gymnasium.Env[Any, Any]):
    """An action is a throttle and a rudder. Observations are ahead and to starboard of the boat.

    The reward is the share of the way that a step made good, plus 1 at the goal. Touching anything
    or capsizing costs 1, and ends the episode.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": round(1 / STEP_S)}  # noqa: RUF012

    def __init__(
        self,
        scene: SceneSource | None = None,
        boat: str | int | None = None,
        goal: Any = None,
        camera_size: Size | None = None,
        quality: str = "low",
        render_mode: str | None = None,
    ) -> None:
        self._passages = Passages(scene, boat, goal)
        self._camera_size = None if camera_size is None else checked_size(camera_size)
        self._quality, self.render_mode = quality_named(quality).name, render_mode
        self._renderer: OfflineRenderer | None = None
        self.action_space = _box(1, 2)
        spaces: dict[str, gymnasium.Space[Any]] = {
            "goal": _box(_FARTHEST_M, 2),
            "velocity": _box(_FASTEST, 2),
            "attitude": _box(math.pi, 2),
            "turn_rate": _box(_FASTEST, 1),
            "traffic": _box(_FARTHEST_M, NEIGHBOURS, 5),
        }
        if self._camera_size:
            spaces["image"] = gymnasium.spaces.Box(0, 255, (*self._camera_size[::-1], 3), np.uint8)
        self.observation_space = gymnasium.spaces.Dict(spaces)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a passage."""
        super().reset(seed=seed)
        self.close()
        self._passage = passage = self._passages.draw(self.np_random)
        self.simulation = Simulation(passage.scene, [passage.boat])
        vars(self).pop("_obstacles", None)
        self._whole_m = self._left_m = self._distance()
        return self._observation(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Sail on for `STEP_S`."""
        levers, passage = np.array(action, object), self._passage
        if levers.shape != (2,):
            raise SceneError(f"an action must be a throttle and a rudder, not {action!r}")
        self.simulation.step(STEP_S, {passage.boat: Controls(*levers)})
        before, self._left_m = self._left_m, self._distance()
        info = self._info()
        has_failed = bool(info["touched"] or abs(self._pose.roll) > _CAPSIZED_DEGREES)
        reward = (before - self._left_m) / max(self._whole_m, passage.radius)
        reward += info["is_success"] - has_failed
        is_late = bool(self.simulation.time - passage.scene.time >= passage.seconds)
        return self._observation(), reward, info["is_success"] or has_failed, is_late, info

    def render(self) -> Any:
        """Return what the boat's camera sees."""
        return self._image() if self.render_mode else None

    def close(self) -> None:
        """Free the renderer."""
        if self._renderer:
            self._renderer.close()
        self._renderer = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy makes a renderer and obstacles of its own."""
        return {name: value for name, value in vars(self).items() if name != "_obstacles"} | {
            "_renderer": None
        }

    @functools.cached_property
    def _obstacles(self) -> Obstacles:
        return Obstacles(self._passage.scene, [self._passage.boat])

    @property
    def _pose(self) -> Any:
        (pose,) = self.simulation.poses.values()
        return pose

    def _distance(self) -> float:
        return math.dist(self._pose.position[::2], self._passage.goal)

    def _info(self) -> dict[str, Any]:
        touched = ", ".join(contact.other for contact in self.simulation.contacts)
        has_arrived = bool(self._left_m < self._passage.radius and not touched)
        return {"is_success": has_arrived, "touched": touched, "distance": self._left_m}

    def _observation(self) -> Observation:
        pose = self._pose
        axes = np.column_stack([towards(pose.heading), towards(pose.heading + 90)])
        values = {
            "goal": ((self._passage.goal - pose.position[::2]) @ axes).clip(
                -_FARTHEST_M, _FARTHEST_M
            ),
            "velocity": pose.velocity[::2] @ axes,
            "attitude": np.radians([pose.pitch, pose.roll]),
            "turn_rate": -pose.angular_velocity[1:2],
            "traffic": self._traffic(pose.position[::2], axes),
        }
        seen = {name: value.astype(np.float32) for name, value in values.items()}
        return seen | {"image": self._image()} if self._camera_size else seen

    def _traffic(self, place: Floats, axes: Floats) -> Floats:
        """The nearest first: each one's place, its velocity and its length. Spare rows are 0."""
        rows = np.zeros((NEIGHBOURS, 5))
        others = self._obstacles.nearest(place, self.simulation.time, NEIGHBOURS)
        for row, other in zip(rows, others, strict=False):
            row[:] = *(other.place - place) @ axes, *other.velocity @ axes, other.shape.hull.length
        return rows.clip(-_FARTHEST_M, _FARTHEST_M)

    def _image(self) -> NDArray[np.uint8]:
        size, simulation = self._camera_size or _VIDEO_SIZE, self.simulation
        self._renderer = self._renderer or OfflineRenderer(simulation.scene, size, self._quality)
        return self._renderer.render(simulation.time, poses=simulation.poses).color


def _box(limit: float, *shape: int) -> gymnasium.spaces.Box:
    return gymnasium.spaces.Box(-limit, limit, shape, np.float32)


gymnasium.register("Ocean/Navigate-v0", entry_point="ocean.gym:Navigate")
