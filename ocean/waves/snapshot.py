"""The surface at one time, or at one for each point.

Points have the shape (2, N), and so do sideways displacements.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from ocean.arrays import Floats, Times
from ocean.waves.coast.shore import Breakers, Shore
from ocean.waves.field import WaveField
from ocean.waves.mode_sums import ModeSums
from ocean.waves.synthesis import CascadeTables
from ocean.waves.warp import warp_jacobian

_BY_X, _BY_Z, _BY_TIME = range(3)
_TOLERANCE_M = 1e-5
_MAX_INVERSION_STEPS = 100
_FASTEST_STRIDE_GROWTH = 1.5


class SurfaceComponent(Protocol):
    """Something that moves the surface, by rest position."""

    def sideways(self, rest: Floats) -> Floats:
        """(2, N): dx and dz."""

    def upward(self, rest: Floats) -> Floats:
        """(N,): the height."""


class Regular(Protocol):
    """A train or a formula."""

    def displacement(self, rest: Floats, time: Times, derivative: int | None = None) -> Floats:
        """(N, 3) at rest positions of shape (N, 2)."""


@dataclass(frozen=True)
class _Frozen:
    """A regular wave at one time, as a `SurfaceComponent`."""

    wave: Regular
    time: Times
    derivative: int | None

    def sideways(self, rest: Floats) -> Floats:
        return self.wave.displacement(rest.T, self.time, self.derivative).T[::2]

    def upward(self, rest: Floats) -> Floats:
        return self.wave.displacement(rest.T, self.time, self.derivative)[:, 1]


class _Waves(NamedTuple):
    """A field's displacement, or a derivative of it."""

    regular: list[SurfaceComponent]
    random: CascadeTables | ModeSums

    def sideways(self, rest: Floats, cascades: int | None) -> Floats:
        """(parts, 2, N), in the order of `WaveField.part_heights`."""
        moves = self.random.sideways(rest, cascades)
        return (
            np.vstack([[each.sideways(rest) for each in self.regular], moves])
            if self.regular
            else moves
        )

    def upward(self, rest: Floats) -> Floats:
        """(parts, N)"""
        return np.vstack([*(each.upward(rest) for each in self.regular), self.random.upward(rest)])

    def whole(self, rest: Floats) -> Floats:
        """(parts, 3, N): dx, height and dz."""
        return np.insert(self.sideways(rest, None).astype(float), 1, self.upward(rest), axis=1)


class SurfaceSnapshot:
    """Extra layers, such as ripples, are not damped by the shore.

    With an array of times, every question must have a point for each, and there is no shore.
    """

    def __init__(
        self,
        field: WaveField,
        time: Times,
        extra_layers: Sequence[SurfaceComponent] = (),
        shore: Shore | None = None,
    ) -> None:
        self.time = time
        self._field, self._shore = field, shore
        self._extra_layers = [*extra_layers, *([Breakers(shore, float(time))] if shore else [])]
        self._waves: dict[int | None, _Waves] = {}
        self._waves_of(None)

    def displacement(self, rest: Floats) -> Floats:
        """(3, N): dx, height and dz of the water that has those rest positions."""
        return np.insert(self._sideways(rest), 1, self._upward(rest), axis=0)

    def height(self, points: Floats) -> Floats:
        """(N,)"""
        return self._upward(self.rest_positions(points))

    def normal(self, points: Floats) -> Floats:
        """(N, 3)"""
        along_x, along_z = self._tangents(self.rest_positions(points))
        normals: Floats = np.cross(along_z.T, along_x.T)
        normals[:, 1] = np.abs(normals[:, 1])  # Stays upward where crossing crests fold.
        normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
        return normals

    def velocity(self, points: Floats) -> Floats:
        """(N, 3)"""
        rest, (east, south) = self._upstream(self.rest_positions(points)), self._field.current
        velocities: Floats = self._waves_of(_BY_TIME).whole(rest).sum(axis=0).T
        velocities += (east, 0, south)
        return velocities

    def rest_positions(self, points: Floats) -> Floats:
        """The rest positions of the water that is now above the points.

        Each step takes back a multiple of the miss, sized by how much of it the last step
        removed. Plain steps would overshoot in a stretched trough and crawl at a sharp crest.
        """
        rest, pending = points.copy(), np.arange(points.shape[1])
        if not (self._field.horizontal_reach or self._extra_layers):
            return rest
        guess, stride, last_miss = self._first_guess(points), np.ones(len(pending)), None
        has_times = isinstance(self.time, np.ndarray)
        for _ in range(_MAX_INVERSION_STEPS):
            rest[:, pending] = guess
            moves = self._sideways(rest)[:, pending] if has_times else self._sideways(guess)
            miss = guess - points + moves
            if last_miss is not None:
                removed = 1 - _dot(miss, last_miss) / _dot(last_miss, last_miss)
                stride /= np.maximum(removed, 1 / _FASTEST_STRIDE_GROWTH)
            guess -= stride * miss
            rest[:, pending] = guess
            left = np.flatnonzero(_dot(miss, miss) > _TOLERANCE_M**2)
            if not len(left):
                break
            pending, stride = pending.take(left), stride.take(left)
            points, guess, last_miss = (each.take(left, axis=1) for each in (points, guess, miss))
        return rest

    def _first_guess(self, points: Floats) -> Floats:
        """Short waves are no guide until the long ones have been undone."""
        guess = points.copy()
        for cascades in (1, 1, 2)[: len(self._field.cascades)]:
            guess = points - self._sideways(guess, cascades)
        return guess

    def _sideways(self, rest: Floats, cascades: int | None = None) -> Floats:
        """Of everything, or else of the regular waves and the first few cascades."""
        moves = self._waves_of(None).sideways(self._upstream(rest), cascades)
        if self._shore:
            moves = moves * self._shore.shares(rest.T)[: len(moves), None]
        layers = () if cascades else self._extra_layers
        total: Floats = sum((each.sideways(rest) for each in layers), moves.sum(0, float))
        return total

    def _upward(self, rest: Floats) -> Floats:
        heights = self._waves_of(None).upward(self._upstream(rest))
        if self._shore:
            heights = heights * self._shore.shares(rest.T)
        total: Floats = sum(
            (each.upward(rest) for each in self._extra_layers), heights.sum(0, float)
        )
        return total

    def _tangents(self, rest: Floats) -> Floats:
        """(2, 3, N): how the surface's position changes with the rest position's x and z."""
        rest = self._upstream(rest)
        by_axis = np.array([self._waves_of(axis).whole(rest) for axis in (_BY_X, _BY_Z)])
        for index, cascade in enumerate(self._field.cascades, -len(self._field.cascades)):
            to_tile, strain = cascade.tile.from_world, cascade.tile.strain
            shear = np.linalg.inv(to_tile) @ warp_jacobian(to_tile @ rest, strain) @ to_tile
            by_axis[:, index] = np.einsum("nra,rvn->avn", shear, by_axis[:, index])
        tangents: Floats = by_axis.sum(axis=1) + np.array([[1, 0, 0], [0, 0, 1]])[..., None]
        return tangents

    def _upstream(self, rest: Floats) -> Floats:
        return self._field.upstream(rest.T, self.time).T

    def _waves_of(self, derivative: int | None) -> _Waves:
        if derivative not in self._waves:
            field, time = self._field, self.time
            regular: list[Regular] = [*field.formulas, *field.trains]
            random: CascadeTables | ModeSums
            if isinstance(time, np.ndarray) and field.cascades:
                random = ModeSums(field.cascades, time, derivative)
            else:
                any_time = float(np.max(time))  # There is one time, or else no cascade.
                random = CascadeTables(field.cascades, any_time, derivative)
            frozen: list[SurfaceComponent] = [_Frozen(wave, time, derivative) for wave in regular]
            self._waves[derivative] = _Waves(frozen, random)
        return self._waves[derivative]


def _dot(first: Floats, second: Floats) -> Floats:
    products: Floats = first[0] * second[0] + first[1] * second[1]
    return products


@dataclass(frozen=True)
class LocalWaves:
    """What the drawn sea has besides its `[[waves]]`: ripples and a shore, at one time.

    Rest positions have the shape (N, 2)."""

    field: WaveField
    ripples: Sequence[SurfaceComponent]
    shore: Shore | None

    def heights(self, rest: Floats, time: float) -> Floats:
        """Return the height of the ripples, which stand still, and of the breakers at a time."""
        heights = self.shore.displacement(rest, time)[:, 1] if self.shore else np.zeros(len(rest))
        return sum((part.upward(rest.T) for part in self.ripples), heights)

    def shares(self, rest: Floats) -> Floats:
        """(parts, N): what the shore leaves of each of `WaveField.part_heights`."""
        if self.shore:
            return self.shore.shares(rest)
        return np.ones((len(self.field.part_heights), len(rest)))
