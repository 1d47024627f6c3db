"""`World`: a scene's bodies, impulses and surface, moved to any time."""

import math
from collections import deque
from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ocean.bodies.pose import Pose
from ocean.scene import Scene
from ocean.waves.snapshot import SurfaceSnapshot
from ocean.world.impulses import Impulse
from ocean.world.sea import SurfaceQuery
from ocean.world.state import LocalWater, Moment, WorldState

if TYPE_CHECKING:  # It is imported by the first scene that has a body.
    from ocean.world.bodies import Bodies

_MOST_IMPULSES = 512  # More than a drag leaves between two frames.
_NONE: Mapping[int, Any] = MappingProxyType({})


def leaves_wakes(scene: Scene) -> bool:
    """Return whether anything in it can move through the water."""
    return bool(scene.objects or scene.traffic or (scene.buoys and scene.current.speed))


class World:
    """With no `water` from a renderer, it has neither ripples nor shores."""

    def __init__(self, scene: Scene, water: LocalWater | None = None) -> None:
        self.impulses: deque[Impulse] = deque(maxlen=_MOST_IMPULSES)
        """Touches of the water. Each shows in the states that follow, until it is cleared."""
        self._water = water
        self._bodies: Bodies | None = None
        self.load(scene)

    @property
    def surface(self) -> SurfaceQuery:
        """The water as it is drawn, at any time."""
        moment = Moment(self.scene, 0.0, tuple(self.impulses))
        if leaves_wakes(self.scene) or (self._water and moment.has_local_waves):
            return SurfaceQuery(self.scene, self._surface_at)
        return self._open_sea

    def load(self, scene: Scene) -> None:
        """Change the scene, and keep the bodies that the change leaves alone."""
        has_fixtures = scene.ripples and (scene.ripples.walls or scene.ripples.paddles)
        bodies = None
        if scene.objects or scene.buoys or has_fixtures:
            from ocean.world.bodies import Bodies

            bodies = Bodies(scene, self._bodies)
        self.scene, self._bodies, self._open_sea = scene, bodies, SurfaceQuery(scene)
        self._latest: tuple[object, WorldState] | None = None

    def advance(
        self, time: float, poses: Mapping[int, Pose] = _NONE, replay_seconds: float = math.inf
    ) -> WorldState:
        """Return the state at a time. Any time can follow any other.

        `poses` places bodies by their indices.
        """
        moment = Moment(self.scene, time, tuple(self.impulses), replay_seconds)
        asked = moment, dict(poses)
        if not (self._latest and self._latest[0] == asked and replay_seconds == math.inf):
            if self._bodies:
                self._bodies.record(time, poses)
            self._latest = asked, self._state(moment, self._water, poses)
        return self._latest[1]

    def sketch(self, time: float) -> WorldState:
        """Return a state that is quick to make: on the open sea, with nothing read back."""
        return self._state(Moment(self.scene, time, tuple(self.impulses)), None)

    def _state(
        self, moment: Moment, water: LocalWater | None, poses: Mapping[int, Pose] = _NONE
    ) -> WorldState:
        bodies, traffic = self._bodies, None
        states = (bodies.states(moment, water, poses) if bodies else None) or ()
        if self.scene.traffic:
            from ocean.bodies.traffic import traffic_of
            from ocean.world.traffic import TrafficState

            traffic = TrafficState(traffic_of(self.scene), moment, water, states)
        return WorldState(moment, states, water, traffic)

    def _surface_at(self, time: float) -> SurfaceSnapshot:
        """Given poses hold only at their own time. A query changes no later state."""
        moment = Moment(self.scene, time, tuple(self.impulses))
        if self._latest and self._latest[1].moment == moment:
            return self._latest[1].surface()
        if not leaves_wakes(self.scene):
            return WorldState(moment, (), self._water).surface()
        return self._state(moment, self._water).surface()
