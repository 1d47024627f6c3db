"""`WorldState`: the world at one time. Only which of the traffic it lists depends on a camera."""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.bow_wave import HEIGHT_COLUMN, BowWave
from ocean.environment.ephemeris import Ephemeris, ephemeris_at
from ocean.environment.weather import Conditions, weather_of
from ocean.geometry.view import View
from ocean.scene import Scene
from ocean.scene.opencv import angles_of
from ocean.scene.ripples import Quake
from ocean.scene.schema import has_land
from ocean.waves.coast.shore import Shore
from ocean.waves.field import WaveField
from ocean.waves.sea_states import wave_field
from ocean.waves.snapshot import LocalWaves, SurfaceComponent, SurfaceSnapshot
from ocean.world.impulses import Impulse

if TYPE_CHECKING:  # It is imported by the first scene that has a body.
    from ocean.bodies.state import BodyState, BodyStates
    from ocean.world.traffic import TrafficState

FLAG_REACH_M = 1.5  # Beyond its buoy.

_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))


@dataclass(frozen=True)
class Moment:
    """All that the simulations on the GPU are a function of."""

    scene: Scene
    time: float
    impulses: tuple[Impulse, ...] = ()
    replay_seconds: float = math.inf
    """How long a simulation may spend catching up. What is left over shows as a lag."""

    @functools.cached_property
    def conditions(self) -> Conditions:
        """The weather, as the scene's keyframes leave it by now."""
        return weather_of(self.scene).at(self.time)

    @functools.cached_property
    def field(self) -> WaveField:
        """The waves."""
        return wave_field(self.scene, self.time)

    @property
    def ephemeris(self) -> Ephemeris:
        """Where the sun and the moon are."""
        return ephemeris_at(self.conditions.scene, self.time)

    @property
    def quakes(self) -> tuple[Quake, ...]:
        """Those that have struck by now."""
        quakes = self.scene.ripples.quakes if self.scene.ripples else ()
        return tuple(quake for quake in quakes if quake.time <= self.time)

    @property
    def has_local_waves(self) -> bool:
        """Whether ripples or a shore may change the surface."""
        return bool(self.scene.ripples or self.impulses or has_land(self.scene))


class LocalWater(Protocol):
    """The parts of the surface that are made on the GPU, read back as NumPy."""

    def shore(self, moment: Moment) -> Shore | None:
        """Return the land and its surf, or None for a level bed."""

    def ripples(self, moment: Moment, near: Floats | None = None) -> Sequence[SurfaceComponent]:
        """Return the patches of ripples: all, or those `near` rest positions of shape (N, 2)."""


def local_waves(water: LocalWater, moment: Moment, near: Floats | None) -> LocalWaves | None:
    """Read back the ripples and the shore, if there are any."""
    ripples, shore = water.ripples(moment, near), water.shore(moment)
    return LocalWaves(moment.field, ripples, shore) if ripples or shore else None


def surface_layers(bodies: "BodyStates") -> list[SurfaceComponent]:
    """Return their wakes and their bow waves."""
    wakes = filter(None, (body.wake for body in bodies))
    return [*wakes, *(BowWave(row) for row in bodies.bow_waves if row[HEIGHT_COLUMN])]


class Bounds(NamedTuple):
    """The boxes that hold the objects and the buoys, each in its own axes."""

    positions: Floats
    axes: Floats
    centres: Floats
    extents: Floats

    def in_picture(self, view: View) -> list[dict[str, list[float]]]:
        """For JSON: the `box` and the `pose` of each that reaches into a picture."""
        own = self.centres[:, None] + _CORNERS * self.extents[:, None]
        corners = self.positions[:, None] + own @ self.axes
        ahead = np.flatnonzero(view.depths_of(view.in_camera_axes(corners)).max(axis=1) > 0)
        found = []
        for index, (x, y, width, height) in zip(
            ahead, view.boxes_around(corners[ahead]), strict=True
        ):
            if width and height:
                right, _, back = self.axes[index]
                pose = np.round([*self.positions[index], *angles_of(right, -back)], 3).tolist()
                found.append({"box": [x, y, x + width, y + height], "pose": pose})
        return found


@dataclass(frozen=True, eq=False)
class WorldState:
    """What any number of sensors can look at."""

    moment: Moment
    bodies: "BodyStates | tuple[()]" = ()
    """The objects, the buoys, the walls and the paddles, and then any traffic that is `seen_by`."""
    water: LocalWater | None = None
    traffic: "TrafficState | None" = None
    viewpoint: View | None = None

    def seen_by(self, view: View) -> "WorldState":
        """Return it with those of the traffic among its bodies that can show in a view."""
        if not self.traffic or view == self.viewpoint:
            return self
        return replace(self, bodies=self.traffic.seen_by(view), viewpoint=view)

    def body(self, index: int) -> "BodyState":
        """Return the body that has that index among the scene's names."""
        if self.traffic and index >= (count := self.traffic.traffic.own_count):
            return self.traffic.body(index - count)
        assert self.bodies
        return self.bodies[index]

    @property
    def bounds(self) -> Bounds | None:
        """None where nothing is afloat."""
        if not (bodies := self.bodies):
            return None
        table = bodies.table
        columns = bodies.positions, bodies.axes, table.centres, table.extents
        return Bounds(*(each[table.instances > 0] for each in columns))

    def shore(self) -> Shore | None:
        """Return the land and its surf, or None for a level bed."""
        return self.water.shore(self.moment) if self.water else None

    def surface(self) -> SurfaceSnapshot:
        """Return the water as it is drawn, with ripples, wakes and shores."""
        ripples = self.water.ripples(self.moment) if self.water else ()
        own = self.traffic.own if self.traffic else self.bodies
        layers = [*ripples, *(surface_layers(own) if own else ())]
        layers += [self.traffic.wakes()] if self.traffic else []
        return SurfaceSnapshot(self.moment.field, self.moment.time, layers, self.shore())

    def corners_in(self, view: View, offset: float = 0.0) -> Floats:
        """Return (N, 3): 8 corners for each object and buoy in view, `offset` seconds from now."""
        corners = [np.empty((0, 3))]
        if bodies := self.bodies:
            are_seen = bodies.spheres.in_view(view, FLAG_REACH_M) & (bodies.table.instances > 0)
            for index in np.flatnonzero(are_seen).tolist():
                body, margin = bodies[index], FLAG_REACH_M * bodies.table.looks[index].has_flag
                box = body.shape.centre + _CORNERS * (body.shape.extents + 2 * margin)
                moved = body.after(offset)
                corners.append(moved.position + box @ moved.axes)
        return np.concatenate(corners)
