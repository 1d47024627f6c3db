"""`TrafficState`: a scene's traffic at one time. A vessel is floated only once it is wanted."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Bools, Floats, Integers
from ocean.bodies.body import Body
from ocean.bodies.state import BecalmedMotion, BodyState, BodyStates, Floated, Motion, floated
from ocean.bodies.traffic import Traffic, Whereabouts
from ocean.bodies.wake import REACH_LENGTHS
from ocean.environment.haze import transmittance
from ocean.geometry.faces import faces_of
from ocean.geometry.view import Spheres, View
from ocean.waves.snapshot import LocalWaves, SurfaceComponent
from ocean.world.state import LocalWater, Moment, local_waves, surface_layers

_LEAST_PIXELS = 0.5  # Of a vessel's length on the screen.
_LAMP_RANGE_M = 12_000.0
_LEAST_WAVE_PIXELS = 0.75  # Where the significant height is less on the screen, no motion shows.
_LEAST_CONTRAST = 0.01
_HIGHEST_LENGTHS = 1.5  # No mast is taller.


@dataclass(frozen=True, eq=False)
class TrafficState:
    """Indices are those of the traffic's own vessels."""

    traffic: Traffic
    moment: Moment
    water: LocalWater | None
    own: BodyStates | tuple[()]
    """The scene's other bodies."""

    def body(self, index: int) -> BodyState:
        """Return a vessel. While it does not exist, it lies at its first or its last fix."""
        return self._floated([index], [True])[0]

    def present(self) -> Integers:
        """Return the vessels that exist."""
        found: Integers = self._whereabouts.indices[self._exists]
        return found

    def near(self, centre: Floats, reach_m: Floats | float) -> Integers:
        """Return the vessels that may be within some distance of an (x, z)."""
        found = self._whereabouts
        gaps = np.linalg.norm(found.places - centre, axis=1) - found.radii
        indices: Integers = found.indices[self._exists & (gaps < reach_m)]
        return indices

    def seen_by(self, view: View) -> BodyStates | tuple[()]:
        """Return the scene's own bodies, and then the vessels that can show in a view."""
        found, exists = self._whereabouts, self._exists
        centres = np.insert(found.places, 1, 0, axis=1)
        ranges = (Spheres(centres, found.radii).ranges(view) - found.radii).clip(1)
        is_seen = exists & self._can_show(view, centres, ranges)
        if exists.any():  # With one body at least, the water's shaders never have to change.
            is_seen[np.where(exists, ranges, np.inf).argmin()] = True
        wave_pixels = view.focal_length * self.moment.field.significant_height / ranges[is_seen]
        return self._after_own(found.indices[is_seen], wave_pixels > _LEAST_WAVE_PIXELS)

    def within(self, centre: Floats, reach_m: float) -> BodyStates | tuple[()]:
        """Return the scene's own bodies, and then the vessels that are near, or whose wakes are."""
        indices = self.near(centre, reach_m + self._whereabouts.wakes)
        return self._after_own(indices, np.ones(len(indices), bool))

    def wakes(self) -> SurfaceComponent:
        """Return what the vessels do to the surface."""
        return _Wakes(self._layers_near)

    @functools.cached_property
    def _whereabouts(self) -> Whereabouts:
        return self.traffic.fleet.whereabouts(self.moment.time)

    @functools.cached_property
    def _exists(self) -> Bools:
        return self._whereabouts.exist_at(self.moment.time)

    def _can_show(self, view: View, centres: Floats, ranges: Floats) -> Bools:
        found, moment = self._whereabouts, self.moment
        sizes = found.lengths + found.wakes * np.minimum(abs(view.height) / ranges, 1)
        shows: Bools = view.focal_length * sizes > _LEAST_PIXELS * ranges
        per_metre = -np.log(transmittance(moment.conditions.scene, max(view.height, 0.0), 1.0))
        shows &= per_metre * ranges < -np.log(_LEAST_CONTRAST)
        if moment.ephemeris.are_lamps_lit:
            shows |= ranges < _LAMP_RANGE_M
        if view.curvature:  # The earth hides what is farther than its horizon and the camera's.
            heights = np.sqrt(max(view.height, 0)) + np.sqrt(_HIGHEST_LENGTHS * found.lengths)
            shows &= ranges < np.sqrt(2 / view.curvature) * heights
        if view.is_wide:
            return shows
        spheres = Spheres(centres, found.radii + found.wakes)
        shows &= np.any([spheres.in_view(each.of(view)) for each in faces_of(view)], axis=0)
        return shows

    def _after_own(self, indices: Integers, rides: Bools) -> BodyStates | tuple[()]:
        vessels = self._floated(indices.tolist(), rides.tolist()) if len(indices) else ()
        return self.own.joined(vessels) if self.own and vessels else self.own or vessels

    def _floated(self, indices: Sequence[int], rides: Sequence[bool]) -> BodyStates:
        """Those that do not ride the waves are as on a still sea."""
        time, bodies = self.moment.time, [self.traffic.body(index) for index in indices]
        around = self._around([body for body, does in zip(bodies, rides, strict=True) if does])
        motions = [
            (Motion if does else BecalmedMotion)(body, time, around)
            for body, does in zip(bodies, rides, strict=True)
        ]
        parts: list[Floated] = [
            motion.floated() if does else body.becalmed(time)
            for body, motion, does in zip(bodies, motions, rides, strict=True)
        ]
        return floated(tuple(body.looks_at(time) for body in bodies), parts, motions.__getitem__)

    def _around(self, bodies: Sequence[Body]) -> LocalWaves | None:
        if not (bodies and self.water and self.moment.has_local_waves):
            return None
        places = [body.progress(np.array([self.moment.time])).places for body in bodies]
        return local_waves(self.water, self.moment, np.concatenate(places))

    def _layers_near(self, rest: Floats) -> Sequence[SurfaceComponent]:
        found = self._whereabouts
        gaps = np.maximum(rest.min(axis=1) - found.places, found.places - rest.max(axis=1))
        reach = found.radii + found.wakes + REACH_LENGTHS * found.lengths
        is_moving = (found.wakes > 0) | any(self.moment.field.current)
        indices = found.indices[self._exists & is_moving & (gaps.max(axis=1) < reach)].tolist()
        return self._layers(tuple(indices))

    @functools.lru_cache(maxsize=1)  # noqa: B019 (so few are kept that none lingers)
    def _layers(self, indices: tuple[int, ...]) -> Sequence[SurfaceComponent]:
        return surface_layers(self._floated(indices, [False] * len(indices))) if indices else ()


@dataclass(frozen=True)
class _Wakes:
    """A `SurfaceComponent`: those of the vessels that are near the points in question."""

    layers_near: Callable[[Floats], Sequence[SurfaceComponent]]

    def sideways(self, rest: Floats) -> Floats:
        return sum((each.sideways(rest) for each in self.layers_near(rest)), np.zeros(rest.shape))

    def upward(self, rest: Floats) -> Floats:
        return sum((each.upward(rest) for each in self.layers_near(rest)), np.zeros(rest.shape[1]))
