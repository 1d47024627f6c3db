"""`Passages`: the seeded tasks of the Gymnasium environment, each a scene, a boat and a goal."""

import math
from typing import Any, NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.scene_bodies import body_of, index_of
from ocean.errors import SceneError
from ocean.sailing.handling import top_speed_of
from ocean.sailing.simulation import Simulation
from ocean.scene import Scene, SceneSource, load_scene
from ocean.scene.fields import MAX_POSITION_M, checked_numbers
from ocean.scene.keyframes import with_path
from ocean.scene.schema import body_names, has_land
from ocean.waves.physics import towards
from ocean.world.seabed import Seabed

_OWN_BOAT = {"model": "motorboat", "name": "own"}
_TRAFFIC_SPEEDS = {"yacht": 3.0, "fishing_boat": 4.0, "tug": 5.0, "rib": 8.0}  # m/s
_WINDS = (3.0, 9.0)  # m/s
_GOAL_M, _GOAL_LENGTHS = (250.0, 400.0), 10.0  # A long boat's goal is at least this far.
_LEAST_RADIUS_M = 15.0
_PATIENCE, _SPARE_S = 4.0, 30.0  # Against the time that a straight run at top speed takes.
_TRIES = 64


class Passage(NamedTuple):
    """The boat, by its index, must come within `radius` of the goal in so many `seconds`."""

    scene: Scene
    boat: int
    goal: Floats
    radius: float
    seconds: float


class Passages:
    """With no scene, each has its own weather and traffic. A given scene gets new waves."""

    def __init__(self, scene: SceneSource | None, boat: str | int | None, goal: Any) -> None:
        self._is_made_up, given = scene is None, load_scene("open_sea" if scene is None else scene)
        boats = [index for index, item in enumerate(given.objects) if item.is_afloat]
        if not boats:
            boats = [len(given.objects)]
            given = load_scene(given, {"objects": [*given.objects, _OWN_BOAT]})
        self._boat = boats[0] if boat is None else index_of(given, boat)
        (self._start,) = Simulation(given, [self._boat]).poses.values()
        shape = (body := body_of(given, self._boat)).shape
        self._length, self._draft = shape.hull.length, shape.draft
        self._top_speed = top_speed_of(given.objects[self._boat], body, given.time)
        name = body_names(given)[self._boat]
        bow = {"mount": name, "position": (0, 1 + shape.hull.beam / 2, -self._length / 2)}
        self._scene = given if given.camera.mount == name else _with_camera(given, bow)
        self._goal = None if goal is None else checked_numbers("goal", goal, MAX_POSITION_M, "m")
        if self._goal is not None and self._goal.shape != (2,):
            raise SceneError(f"goal must be an x and a z, not {goal!r}")
        if self._goal is not None and Seabed(given).depths(self._goal[None])[0] < 0:
            raise SceneError(f"the goal {goal!r} is on land")

    def draw(self, chance: np.random.Generator) -> Passage:
        """Return a new passage."""
        start = self._start.position[::2]
        goal = self._open_goal(start, chance) if self._goal is None else self._goal
        # The seed also shapes islands, which must stay as they are.
        changes: dict[str, Any] = {} if self._scene.islands else {"seed": chance.integers(2**31)}
        if self._is_made_up:
            changes |= _weather(chance)
            changes["objects"] = [_OWN_BOAT, *_traffic(start, goal, self._scene.time, chance)]
        seconds = _PATIENCE * math.dist(start, goal) / self._top_speed + _SPARE_S
        radius = max(_LEAST_RADIUS_M, self._length)
        return Passage(load_scene(self._scene, changes), self._boat, goal, radius, seconds)

    def _open_goal(self, start: Floats, chance: np.random.Generator) -> Floats:
        """One with deep enough water all the way to it."""
        seabed = Seabed(self._scene)
        for _ in range(_TRIES):
            distance = max(chance.uniform(*_GOAL_M), _GOAL_LENGTHS * self._length)
            way = start + np.outer(np.linspace(0, distance, 50), towards(chance.uniform(0, 360)))
            if not has_land(self._scene) or seabed.depths(way).min() > self._draft:
                goal: Floats = way[-1]
                return goal
        raise SceneError("the boat has no open water around it; give a `goal`")


def _with_camera(scene: Scene, keys: dict[str, Any]) -> Scene:
    """Return the scene with only those keys of a camera, and its weather as it was."""
    cleared = {"camera": None, "keyframes": with_path(scene.keyframes, [])}
    return load_scene(scene, cleared | {f"camera.{key}": value for key, value in keys.items()})


def _weather(chance: np.random.Generator) -> dict[str, Any]:
    wind = {"speed": chance.uniform(*_WINDS), "direction": chance.uniform(0, 360)}
    return {
        "waves": [{"model": "wind"} | wind],
        "sky.sun_elevation": chance.uniform(5, 65),
        "sky.sun_azimuth": chance.uniform(0, 360),
        "sky.cloud_cover": chance.uniform(0, 1) ** 2,
    }


def _traffic(start: Floats, goal: Floats, time: float, chance: np.random.Generator) -> list[Any]:
    """Each crosses the straight way, at its own share of it, at some time in the first 80 s."""
    bearing, vessels = math.degrees(math.atan2(goal[0] - start[0], start[1] - goal[1])), []
    shares = chance.permutation(np.linspace(0.3, 0.85, len(_TRAFFIC_SPEEDS)))
    for (model, speed), share in zip(_TRAFFIC_SPEEDS.items(), shares, strict=True):
        heading = (bearing + chance.choice([-1, 1]) * chance.uniform(60, 120)) % 360
        course = {"position": start + share * (goal - start), "heading": heading, "speed": speed}
        vessels.append(
            {"model": model, "name": model, "start": time + chance.uniform(8, 80)} | course
        )
    return vessels
