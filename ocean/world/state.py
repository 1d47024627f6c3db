"""`WorldState`: the world at one time. It has no camera, so nothing in it can depend on one."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.bow_wave import HEIGHT_COLUMN, BowWave
from ocean.environment.ephemeris import Ephemeris, ephemeris_at
from ocean.geometry.view import View
from ocean.scene import Scene
from ocean.scene.opencv import angles_of
from ocean.scene.ripples import Quake
from ocean.scene.schema import has_land
from ocean.waves.coast.shore import Shore
from ocean.waves.field import wave_field
from ocean.waves.snapshot import LocalWaves, SurfaceComponent, SurfaceSnapshot
from ocean.world.impulses import Impulse

if TYPE_CHECKING:  # It is imported by the first scene that has a body.
    from ocean.bodies.state import BodyStates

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

    @property
    def ephemeris(self) -> Ephemeris:
        """Where the sun and the moon are."""
        return ephemeris_at(self.scene, self.time)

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
    return LocalWaves(wave_field(moment.scene), ripples, shore) if ripples or shore else None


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
    """The objects, the buoys, the walls and the paddles, in that order."""
    water: LocalWater | None = None

    @property
    def bounds(self) -> Bounds | None:
        """None where nothing is afloat."""
        if not (bodies := self.bodies):
            return None
        count, table = len(self.moment.scene.objects) + len(self.moment.scene.buoys), bodies.table
        columns = bodies.positions, bodies.axes, table.centres, table.extents
        return Bounds(*(each[:count] for each in columns))

    def shore(self) -> Shore | None:
        """Return the land and its surf, or None for a level bed."""
        return self.water.shore(self.moment) if self.water else None

    def surface(self) -> SurfaceSnapshot:
        """Return the water as it is drawn, with ripples, wakes and shores."""
        ripples = self.water.ripples(self.moment) if self.water else ()
        layers = [*ripples, *filter(None, (body.wake for body in self.bodies))]
        if self.bodies:
            layers += [BowWave(row) for row in self.bodies.bow_waves if row[HEIGHT_COLUMN]]
        return SurfaceSnapshot(
            wave_field(self.moment.scene), self.moment.time, layers, self.shore()
        )

    def corners_in(self, view: View, offset: float = 0.0) -> Floats:
        """Return (N, 3): 8 corners for each object and buoy in view, `offset` seconds from now."""
        scene, corners = self.moment.scene, [np.empty((0, 3))]
        margins = [0.0] * len(scene.objects) + [FLAG_REACH_M * buoy.flag for buoy in scene.buoys]
        are_seen = self.bodies.spheres.in_view(view, FLAG_REACH_M) if self.bodies else ()
        for body, margin, is_seen in zip(self.bodies, margins, are_seen, strict=False):
            if is_seen:
                box = body.shape.centre + _CORNERS * (body.shape.extents + 2 * margin)
                moved = body.after(offset)
                corners.append(moved.position + box @ moved.axes)
        return np.concatenate(corners)
