"""`Obstacles`: all that a simulation's boats can meet, which keeps its own course."""

import math
from collections.abc import Collection, Iterator

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.body import Body
from ocean.bodies.scene_bodies import body_of
from ocean.bodies.traffic import traffic_of
from ocean.bodies.wake import wake_reach
from ocean.sailing.collisions import Obstacle, reach_of
from ocean.scene import Scene
from ocean.scene.schema import own_count
from ocean.world.fixtures import fixtures_of

_FASTEST_WAKE = 12.0  # m/s. No vessel's wake is looked for beyond that of one this fast.


class Obstacles:
    """Each has an index among the scene's names. Walls count down from −1."""

    def __init__(self, scene: Scene, boats: Collection[int]) -> None:
        self._scene, self._own_count = scene, own_count(scene)
        others = (index for index in range(self._own_count) if index not in boats)
        self._bodies = {index: body_of(scene, index) for index in others}
        self._walls = [each for each in fixtures_of(scene) if not each.paddle]

    def around(self, places: Floats, time: float) -> list[int]:
        """Return all but those of the traffic that are too far from some places to matter."""
        indices = [*self._bodies, *range(-len(self._walls), 0)]
        if self._scene.traffic:
            found = traffic_of(self._scene).fleet.whereabouts(time)
            gaps = np.linalg.norm(found.places[:, None] - places, axis=-1).min(axis=1) - found.radii
            reach = np.minimum(wake_reach(found.lengths, _FASTEST_WAKE), found.wakes + 200)
            is_near = (gaps < reach) & found.exist_at(time)
            indices += (self._own_count + found.indices[is_near]).tolist()
        return indices

    def nearest(self, place: Floats, time: float, count: int) -> list[Obstacle]:
        """Return so many, the nearest first."""
        indices = [*self._bodies, *range(-len(self._walls), 0)]
        if self._scene.traffic:
            found = traffic_of(self._scene).fleet.whereabouts(time)
            exists = found.exist_at(time)
            ranges, radii = np.hypot(*(found.places[exists] - place).T), found.radii[exists]
            # So many vessels are surely within this range, wherever in their circles they are.
            bound = np.sort(ranges + radii)[:count].max(initial=0)
            indices += (self._own_count + found.indices[exists][ranges - radii <= bound]).tolist()
        others = (self.obstacle(index, time) for index in indices)
        return sorted(others, key=lambda other: math.dist(other.place, place))[:count]

    def body(self, index: int) -> Body:
        """Return an object, a buoy or a vessel."""
        return self._bodies.get(index) or body_of(self._scene, index)

    def obstacle(self, index: int, time: float) -> Obstacle:
        """Return one as it is on a still sea."""
        if index < 0:
            state = (wall := self._walls[index]).state_at(time)
            return Obstacle("wall", wall.shape, state[0:3:2], state[3], np.zeros(2))
        path = (body := self.body(index)).trajectory.at(np.array([time]))
        return Obstacle(body.name, body.shape, path.places[0], path.headings[0], path.velocities[0])

    def within(
        self, indices: list[int], places: Floats, reaches: Floats, time: float, seconds: float
    ) -> Iterator[int]:
        """Yield those that may come within reach of a place in so many seconds."""
        for index in indices:
            other = self.obstacle(index, time)
            reach = reach_of(other.shape) + 1.5 * seconds * np.hypot(*other.velocity)
            if (np.hypot(*(places - other.place).T) < reaches + reach).any():
                yield index
