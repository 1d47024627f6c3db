"""Works out once how a swell crosses a tile of ground, whatever its height and the time.

The phase obeys the eikonal equation, and the energy flows along its gradient. The result is two
maps of four channels, which `Refracted` names.
"""

import functools
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ocean.arrays import Bools, Floats, smoothstep
from ocean.cache import stored
from ocean.constants import GRAVITY
from ocean.progress import slow
from ocean.waves.coast.eikonal import UNREACHED, first_arrival, upwind_cells, wavefronts
from ocean.waves.coast.swells import LOOP_CRESTS, Approach
from ocean.waves.physics import group_velocity, wavenumber

LEAST_DEPTH_M = 0.4  # Waves cross shallower water as they do this, since they bring their own.

_TABLE_DEPTHS = 48
_UNFELT = 1.001  # A bed that shortens a wave by less is the open sea's.
_MOST_FOCUS = 2.25  # Of energy. Where rays would cross, a real sea spreads it again.
_SPREAD_WAVELENGTHS = 0.25  # Diffraction evens the energy out over about this much.
_UPRUSH_SLOWNESS = 0.2  # Against that of the shallowest water.
_LOST_DOWNHILL_M = 0.15  # Run-up that has crossed a crest dies out over this fall.
_SLOPE_REACH_M = 6.0
# A random sea gives way to its swell as the bed shortens it by between these shares.
_HANDOVER = (0.04, 0.22)
_LEAST_SHELTER = 0.2  # A random sea comes from many directions, so some reaches any lee.


class Refracted(NamedTuple):
    """A swell at some places. `Swell` in `shaders/surface/swell.glsl` is read from the same."""

    lag: Floats
    """In periods behind the world's origin."""
    along: Floats
    """Where along the crest this ray set out, in wavelengths of the open sea."""
    gain: Floats
    """The swell's height against that in the open sea, had it not broken."""
    sill: Floats
    """The depth in metres that has limited its height so far, which may be a bar's."""
    cycles_x: Floats
    cycles_z: Floats
    """The swell's wavevector, in cycles a metre."""
    open_share: Floats
    """What is left of the train or cascade that it stands for."""
    bed_slope: Floats


@dataclass(frozen=True, eq=False)
class Bed:
    """One tile's ground."""

    heights: Floats
    centre: Floats
    cell: float  # m
    presence: Floats
    """From 1 to 0 where the tile ends, and the waves must be the open sea's again."""
    seabed_depth: float
    open_depth: float
    """The depth that the wave layers were made for, which may be infinite."""


@slow("Bending the swell")
@stored
def refract(bed: Bed, approach: Approach) -> Floats:
    """(2, rows, columns, 4): the fields of `Refracted`."""
    heights = np.pad(bed.heights, 1, mode="edge")
    depths = np.maximum(-heights, np.float32(LEAST_DEPTH_M))
    shortening, shoaling = _by_depth(depths, approach.omega, bed.seabed_depth)
    wavelength = math.tau / wavenumber(approach.omega, bed.open_depth)
    steps = shortening * (bed.cell / wavelength)
    ahead, across = _plane_wave(len(heights), bed.cell / wavelength, approach)
    phases = first_arrival(_incoming(ahead, steps, bed.cell / wavelength, approach), steps)
    rays = _follow_rays(phases, steps, heights, shoaling / depths, across)

    reach = _SPREAD_WAVELENGTHS * wavelength / bed.cell
    focus = np.sqrt(_smoothed_within(rays.energy, heights < 0, reach)) * rays.uprush
    inner = np.s_[1:-1, 1:-1]
    taken, left = _handover(approach, shortening[inner], focus[inner], bed.presence)
    cycles_x, cycles_z = np.array(_directions(phases[inner])) * shortening[inner] / wavelength
    fields = Refracted(
        rays.lag[inner] + bed.centre @ approach.heading / wavelength % LOOP_CRESTS,
        rays.along[inner],
        taken * (focus * shoaling)[inner],
        np.clip(-heights, 0, shoaling / np.maximum(rays.shallowness, 1e-9))[inner],
        cycles_x,
        cycles_z,
        left,
        _bed_slopes(bed),
    )
    maps: Floats = np.moveaxis(np.array(fields, np.float32).reshape(2, 4, *left.shape), 1, -1)
    return np.ascontiguousarray(maps)


@functools.lru_cache(maxsize=8)
def run_up_length(omega: float, seabed_depth: float) -> float:
    """The deep wavelength that run-up goes by, over the gain that shoaling has at the shore."""
    _, shoaling = _by_depth(np.array([LEAST_DEPTH_M]), omega, seabed_depth)
    return math.tau * GRAVITY / omega**2 / float(shoaling[0])


def _by_depth(depths: Floats, omega: float, seabed_depth: float) -> tuple[Floats, Floats]:
    """The wavenumber and the height, each against that over the level seabed."""
    deepest = max(float(depths.max()), seabed_depth, 2 * LEAST_DEPTH_M)
    table = np.geomspace(LEAST_DEPTH_M, deepest, _TABLE_DEPTHS)
    table = np.unique([*table, max(seabed_depth, LEAST_DEPTH_M)])
    ks = np.array([wavenumber(omega, depth) for depth in table])
    speeds = np.array([group_velocity(k, depth) for k, depth in zip(ks, table, strict=True)])
    shortening, shoaling = (
        np.interp(depths, table, each / np.interp(seabed_depth, table, each)).astype(np.float32)
        for each in (ks, speeds**-0.5)
    )
    return shortening, shoaling


def _plane_wave(side: int, step: float, approach: Approach) -> tuple[Floats, Floats]:
    """How far each cell is from the middle, in wavelengths: along its path, and across it."""
    line, (east, south) = (np.arange(side) - (side - 1) / 2) * step, approach.heading
    return line * east + line[:, None] * south, line * south - line[:, None] * east


def _incoming(ahead: Floats, steps: Floats, open_step: float, approach: Approach) -> Floats:
    """The wave on the sides that it comes in by.

    Where a shore crosses one, that shore is taken to go on straight, so Snell's law holds.
    """
    phases, (east, south) = np.full(ahead.shape, UNREACHED), approach.heading
    across, down = (np.s_[:: 1 if each > 0 else -1] for each in (east, south))
    for edge, inward, onward in ((np.s_[:, 0], east, south), (np.s_[0], south, east)):
        own = steps[down, across][edge].astype(float)
        gains = np.sqrt(np.maximum(own**2 - (inward * open_step) ** 2, 0)) - abs(onward) * open_step
        delays = np.cumsum(np.where(own > _UNFELT * open_step, gains, 0))
        phases[down, across][edge] = ahead[down, across][edge] + delays
    return phases


class _Rays(NamedTuple):
    lag: Floats
    along: Floats
    energy: Floats
    """The energy's flux, against that of the open sea."""
    uprush: Floats
    """1 at sea, and on land the share that gets there."""
    shallowness: Floats
    """The greatest height over depth that a wave of height 1 has had on its way."""


def _follow_rays(
    phases: Floats, steps: Floats, heights: Floats, steepening: Floats, across: Floats
) -> _Rays:
    """Each cell takes a weighted mean of the two upwind of it, so one pass in order is enough."""
    upwind, outflow = upwind_cells(phases), _outflows(phases, steps).ravel()
    flat, step, height = phases.ravel(), steps.ravel(), heights.ravel()
    inflows = ((flat - flat[upwind]) * 2 / (step + step[upwind])).astype(np.float32)
    weights = inflows / np.maximum(inflows.sum(axis=0), 1e-30)
    is_land, from_land = height >= 0, height[upwind] >= 0
    # No energy comes back off the land. On it nothing converges, and a fall takes the rest.
    passing = np.where(is_land, weights, inflows * ~from_land / np.maximum(outflow, 1e-6))
    fall = np.where(from_land, np.maximum(height[upwind] - height, 0), 0)
    climbing = weights * np.exp(-fall / _LOST_DOWNHILL_M)
    delay = (weights * (flat - flat[upwind])).sum(axis=0) * _UPRUSH_SLOWNESS

    lag, along, own = flat.copy(), across.ravel().copy(), steepening.ravel()
    energy, uprush, shallowness = np.ones(flat.size), np.ones(flat.size), own.copy()
    for front in wavefronts(upwind, len(phases)):
        sources, shares = upwind.take(front, 1), weights.take(front, 1)
        flows = passing.take(front, 1) * energy[sources]
        total = flows[0] + flows[1]
        energy[front] = np.minimum(total, _MOST_FOCUS)
        along[front] = _blend(shares, along[sources])
        inherited = _blend(flows, shallowness[sources]) / (total + 1e-30)
        shallowness[front] = np.maximum(inherited, own[front])
        if len(dry := front[is_land[front]]):
            sources = upwind.take(dry, 1)
            lag[dry] = _blend(weights.take(dry, 1), lag[sources]) + delay[dry]
            uprush[dry] = _blend(climbing.take(dry, 1), uprush[sources])
    return _Rays(
        *(each.reshape(phases.shape) for each in (lag, along, energy, uprush, shallowness))
    )


def _blend(weights: Floats, values: Floats) -> Floats:
    blended: Floats = weights[0] * values[0] + weights[1] * values[1]
    return blended


def _outflows(phases: Floats, steps: Floats) -> Floats:
    """The width of front that leaves each cell, in cells."""
    # Where the wave leaves the grid, it carries on as it was.
    phases = np.pad(phases[1:-1, 1:-1], 1, mode="reflect", reflect_type="odd")
    total = np.zeros(phases.shape, np.float32)
    for sums, phase, step in ((total, phases, steps), (total.T, phases.T, steps.T)):
        crossing = (phase[1:] - phase[:-1]).astype(np.float32) * 2 / (step[1:] + step[:-1])
        sums[:-1] += np.maximum(crossing, 0)
        sums[1:] -= np.minimum(crossing, 0)
    return total


def _directions(phases: Floats) -> tuple[Floats, Floats]:
    south, east = (each.astype(np.float32) for each in np.gradient(phases))
    length = np.sqrt(east * east + south * south) + 1e-20
    return east / length, south / length


def _handover(
    approach: Approach, shortening: Floats, focus: Floats, presence: Floats
) -> tuple[Floats, Floats]:
    """The shares of the swell, and of the part that it stands for."""
    if approach.is_regular:
        return presence, 1 - presence
    # These two are unrelated, so it is their energies that add up.
    taken = presence * smoothstep(*_HANDOVER, np.abs(shortening - 1))
    shelter = 1 - presence * (1 - _LEAST_SHELTER) * (1 - np.minimum(focus, 1))
    return taken, shelter * np.sqrt(1 - taken**2)


def _bed_slopes(bed: Bed) -> Floats:
    south, east = np.gradient(bed.heights, bed.cell)
    return _box_mean(np.sqrt(east * east + south * south), max(round(_SLOPE_REACH_M / bed.cell), 1))


def _smoothed_within(values: Floats, is_water: Bools, reach: float) -> Floats:
    """Over about that many cells of water. Land far from any keeps its own values."""
    radius, weights = min(max(round(reach / 2), 1), len(values) // 32), is_water + np.float32(1e-3)
    total, weight = (
        _box_mean(_box_mean(each, radius), radius) for each in (values * weights, weights)
    )
    return np.maximum(total / weight, 0)


def _box_mean(values: Floats, radius: int) -> Floats:
    width = 2 * radius + 1
    for _ in range(2):
        sums = np.pad(values, ((0, 0), (radius + 1, radius)), mode="edge").cumsum(1, float)
        values = ((sums[:, width:] - sums[:, :-width]) / width).astype(np.float32).T
    return values
