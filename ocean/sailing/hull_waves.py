"""The water along a hull's stations: a sum over the sea's strongest modes, with no FFT."""

import functools
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.body import Body, other_heights
from ocean.bodies.seakeeping import felt_waves, modes_felt_by
from ocean.bodies.shape import Shape
from ocean.sailing.cells import STATIONS
from ocean.waves.field import WaveField
from ocean.waves.snapshot import LocalWaves

# The columns of what is felt at each station. Horizontal ones are east and then south.
HEIGHT, RISE, LIFT = range(3)
SLOPE, FLOW, SURGE, SHIFT = (slice(first, first + 2) for first in range(3, 11, 2))
COLUMNS = 11

_MOST_DECAY = 60.0  # An exponent. Any more would only take the slow way through underflow.


class HullWaves(NamedTuple):
    """One hull in one steady sea."""

    field: WaveField
    shape: Shape

    def felt(
        self, rest: Floats, way: Floats, aheads: Floats, time: float, around: LocalWaves | None
    ) -> Floats:
        """(stations, `COLUMNS`), at even steps along a way from a rest position.

        The height is that of the pressure on the bottom. The rise and the flow are velocities, the
        lift and the surge are accelerations, and the shift is how far the water is from rest.
        """
        modes, wavevectors, amplitudes, factors, level = _table(*self)
        along, across = np.array([way, (-way[1], way[0])], np.float32) @ wavevectors
        step = np.float32(aheads[1] - aheads[0])
        # A station feels the mean over its own length and breadth.
        blur = (across * np.float32(self.shape.hull.beam)) ** 2 / 28 + (along * step) ** 2 / 24
        first = rest + aheads[0] * way
        rows = np.empty((STATIONS, len(along)), np.complex64)
        np.multiply(
            felt_waves(modes, first[None], np.array([time]), around)[0], amplitudes, rows[0]
        )
        rows[0] *= np.exp(-np.minimum(blur, _MOST_DECAY))
        turn, angles = np.empty(len(along), np.complex64), along * step
        turn.real, turn.imag = np.cos(angles), np.sin(angles)
        for index in range(1, STATIONS):
            np.multiply(rows[index - 1], turn, rows[index])
        felt: Floats = rows.view(np.float32) @ factors
        felt[:, HEIGHT] += level
        return felt


@functools.lru_cache(maxsize=64)
def _table(field: WaveField, shape: Shape) -> tuple:  # type: ignore[type-arg]
    modes = modes_felt_by(field, shape)
    k, omega = modes.wavenumbers, modes.omegas
    orbits = modes.orbits
    gains = [1 + 0 * k, -1j * omega, -(omega**2), *(1j * modes.wavevectors.T)]
    gains += [*(-1j * omega * orbits), *(-(omega**2) * orbits), *orbits]
    decay = np.exp(-np.minimum(k * shape.hull.mean_draft, _MOST_DECAY / 4))
    factors = np.array(gains, np.complex64).conj().view(np.float32).T
    level = sum(float(cascade.amplitudes[0, 0].real) for cascade in field.cascades)
    amplitudes = (modes.amplitudes * decay).astype(np.complex64)
    return modes, modes.wavevectors.T.astype("f4", "C"), amplitudes, factors.copy(), level


def water_along(
    body: Body, rest: Floats, way: Floats, aheads: Floats, time: float, around: LocalWaves | None
) -> Floats:
    """As `HullWaves.felt`, for all that the sea has at a time."""
    felt = np.zeros((STATIONS, COLUMNS))
    for weight, knot in body.sea.blend(time):
        felt += weight * HullWaves(body.sea.knot(knot), body.shape).felt(
            rest, way, aheads, time, around
        )
    if around or body.sea.highest.formulas:
        places = sides_of(rest, way, aheads, body.shape.hull.beam).reshape(-1, 2)
        heights = other_heights(body.sea.highest, places, time, around)
        add_heights(felt, heights.reshape(2, STATIONS), way, body.shape.hull.beam)
    return felt


def sides_of(middle: Floats, way: Floats, aheads: Floats, beam: float) -> Floats:
    """(2, stations, 2): places halfway out to port, and to starboard."""
    aside = np.array([-way[1], way[0]]) * beam / 4
    places: Floats = middle + np.outer(aheads, way) + np.array([[-aside], [aside]])
    return places


def add_heights(felt: Floats, heights: Floats, way: Floats, beam: float) -> None:
    """Add waves whose heights are known at the `sides_of` a hull."""
    port, starboard = heights
    felt[:, HEIGHT] += (port + starboard) / 2
    felt[:, SLOPE] += np.outer((starboard - port) / (beam / 2), (-way[1], way[0]))
