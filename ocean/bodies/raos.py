"""`Raos`: what each of a sea's modes does to a hull, at one heading and one velocity."""

import functools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ocean.arrays import Complexes, Floats, Integers
from ocean.bodies.shape import Shape
from ocean.waves.modes import Modes

WET_AGES_S = np.array([0.0, 0.2, 0.7, 1.4, 2.2, 3.2])
WET_STATIONS = 4
STATION_LENGTHS = np.linspace(-0.5, 0.5, WET_STATIONS)  # From the stern to the bow.

_WETTING_MODES = 512
_RAREST_DEVIATIONS = 5.0  # A random sea passes this about once in a week.


class _Wetting(NamedTuple):
    """The modes that move most against each hull."""

    chosen: Integers
    """(hulls, modes): indices into all the hulls' phasors, one after another."""
    aged: Complexes
    """(hulls, ages, modes): their turn since each age."""
    conjugates: Floats
    """(hulls, 2 · modes, stations): of their heights, as real and imaginary parts."""


class Raos:
    """Response amplitude operators, for one hull or a stack of them.

    Each method takes the modes' phasors at each hull's place, of shape (hulls, modes).
    """

    def __init__(
        self,
        conjugates: Floats,
        rest: Floats,
        wetting: Callable[[], _Wetting],
        hardest_fall: float = 0.0,
    ) -> None:
        self.hardest_fall = hardest_fall
        """The greatest downward acceleration that one hull may meet, in m/s²."""
        self._conjugates, self._rest, self._wetting = conjugates, rest, functools.cache(wetting)

    @staticmethod
    def of(modes: Modes, shape: Shape, floats: bool, heading: float, *velocity: float) -> "Raos":
        """For one hull. The velocity is over the ground."""
        through_water = np.subtract(velocity, modes.field.current)
        angles = modes.bearings - heading
        encounters = modes.omegas - modes.wavevectors @ through_water
        heave, pitch, roll, drift = floats * shape.response.to_waves(
            modes.wavenumbers, angles, modes.omegas, encounters
        )
        east, south = drift * modes.orbits
        gains = np.array([[east, heave, south, pitch, roll]], "c8") * modes.amplitudes.astype("c8")
        # Whatever goes round with choppy water lingers on its crests, and so floats higher.
        raised = np.abs(modes.amplitudes) ** 2 / 2 * modes.choppiness * modes.wavenumbers
        level = float((raised * drift.real)[len(modes.field.trains) :].sum())
        steady, random = np.split(np.abs(gains[0, 1]) * encounters**2, [len(modes.field.trains)])
        hardest = steady.sum() + _RAREST_DEVIATIONS * np.sqrt(random @ random / 2)
        conjugates, length = gains.conj(), shape.hull.length
        wetting = functools.partial(_wetting, modes, length, angles, encounters, conjugates[0])
        return Raos(conjugates.view("f4"), np.array([[0, level, 0, 0, 0]]), wetting, hardest)

    @staticmethod
    def stacked(hulls: Sequence["Raos"]) -> "Raos":
        """For hulls that feel the same modes."""
        conjugates = np.concatenate([each._conjugates for each in hulls])
        chosen, *rest = map(np.concatenate, zip(*(each._wetting() for each in hulls), strict=True))
        chosen += conjugates.shape[-1] // 2 * np.arange(len(hulls))[:, None]
        levels = np.concatenate([each._rest for each in hulls])
        return Raos(conjugates, levels, lambda: _Wetting(chosen, *rest))

    def motion(self, waves: Complexes) -> Floats:
        """(hulls, 5): the displacement, the pitch and the roll."""
        motion: Floats = np.vecdot(self._conjugates, waves.view("f4")[:, None]) + self._rest
        return motion

    def water(self, waves: Complexes) -> Floats:
        """(hulls, `WET_AGES_S`, `WET_STATIONS`): the water's height up the hull."""
        chosen, aged, conjugates = self._wetting()
        heights: Floats = (waves.take(chosen)[:, None] * aged).view("f4") @ conjugates
        return heights


def _wetting(
    modes: Modes, length: float, angles: Floats, encounters: Floats, conjugates: Complexes
) -> _Wetting:
    heave, pitch = conjugates[[1, 3]].conj()
    chosen = np.sort(np.argsort(-np.abs(modes.amplitudes - heave))[:_WETTING_MODES])
    stations, along = STATION_LENGTHS * length, modes.wavenumbers[chosen] * np.cos(angles[chosen])
    relative = modes.amplitudes[chosen] * np.exp(1j * np.outer(stations, along))
    relative -= heave[chosen] + np.outer(stations, pitch[chosen])
    aged = np.exp(1j * np.outer(WET_AGES_S, encounters[chosen])).astype("c8")
    parts = relative.conj().astype("c8").view("f4").T
    return _Wetting(chosen[None], aged[None], np.ascontiguousarray(parts[None]))
