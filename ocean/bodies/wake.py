"""Kelvin's wake, by stationary phase, along the path that a hull has come.

The hull is a source at its bow and a sink at its stern (Havelock's model). Each point of the path
sends out what it would on a straight trajectory at that speed, so the wake needs no history but the
path. shaders/objects/kelvin.glsl draws the same.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.bodies.hull import Hull
from ocean.bodies.trajectory import TURBULENT_WAKE_LIFE_S, Straight, Trajectory
from ocean.constants import GRAVITY

STERN_SHARE = 0.7  # The boundary layer softens the stern's waves.
SOURCE_LENGTHS = 0.42  # From amidships to the source, and to the sink.
ENTRANCE_LENGTHS = 0.1  # Each is spread over about this much of the hull.
STEEPEST_WAKE = 0.22  # Amplitude times wavenumber. Steeper waves would break.
REACH_WAVELENGTHS, REACH_LENGTHS = 9.0, 5.0  # The waves have died out by the sum of these.
FADE_ASTERN, FADE_ASIDE = 0.25, 0.8  # Waves fade from these shares of their reach and their wedge.
WEDGE_SLOPE = 0.5  # Kelvin's wedge has 0.354, and its edge fades out beyond that.
CUSP_EASING = 0.3  # Of the band at the wedge's edge, over which a crease is rounded off.
SLOWEST_WAKE = 0.2  # m/s

_AGES = TURBULENT_WAKE_LIFE_S * np.linspace(0, 1, 81) ** 2
_WAVY_SHARES = np.array([0, 0.3, 0.6, 1.001])
_LEAD_LENGTHS = 0.6
_SLACK = np.zeros(2)
_CHUNK_POINTS = 4096


@dataclass(frozen=True)
class Wake:
    """One hull's, at one time."""

    nodes: Floats
    """(N, 8), from ahead of the bow: x, z, the way that it went as x and z, how far astern of
    amidships this is, the speed, the curvature to starboard, and the age."""
    size: tuple[float, float, float, float]
    """The hull's length, beam and draft, and its largest section times the `wake` key."""

    @staticmethod
    def of(
        trajectory: Trajectory, time: float, hull: Hull, strength: float, current: Floats = _SLACK
    ) -> "Wake | None":
        """None where it has not moved through the water of late. The current carries it."""
        ages = _ages_of_nodes(trajectory, hull, current)
        progress = trajectory.at(time - ages)
        carried = progress.places + ages[:, None] * current
        progress = replace(progress, places=carried, velocities=progress.velocities - current)
        speeds = progress.speeds
        if not strength or speeds.max() < SLOWEST_WAKE:
            return None
        bows = np.column_stack([np.sin(progress.headings), -np.cos(progress.headings)])
        divisors = np.maximum(speeds, SLOWEST_WAKE)
        is_moving = (speeds >= SLOWEST_WAKE)[:, None]
        ways = np.where(is_moving, progress.velocities / divisors[:, None], bows)
        curvatures = progress.turn_rates / divisors
        nodes = np.column_stack([progress.places, ways, speeds * ages, speeds, curvatures, ages])
        lead, ahead = nodes[0].copy(), _LEAD_LENGTHS * hull.length
        lead[:2] += ahead * ways[0]
        lead[4] = -ahead
        section = strength * float(hull.sections.max())
        return Wake(np.vstack([lead, nodes]), (hull.length, hull.beam, hull.mean_draft, section))

    @property
    def speed(self) -> float:
        """The hull's, in m/s."""
        return float(self.nodes[0, 5])

    def headway(self, heading: float) -> float:
        """Return the part of that speed which is toward a bow on that heading, in radians."""
        return self.speed * max(float(self.nodes[0, 2:4] @ (np.sin(heading), -np.cos(heading))), 0)

    def upward(self, rest: Floats) -> Floats:
        """(N,): its height, at rest positions of shape (2, N)."""
        chunks = np.array_split(rest.T, rest.shape[1] // _CHUNK_POINTS + 1)
        return np.concatenate([self._heights(chunk) for chunk in chunks])

    def sideways(self, rest: Floats) -> Floats:
        """Return zeros, since a wake moves no water sideways."""
        return np.zeros(rest.shape)

    def _heights(self, points: Floats) -> Floats:
        """A point feels each stretch of the path that it lies abeam of."""
        offsets = points[:, None] - self.nodes[:, :2]
        ahead = np.einsum("pnc,nc->pn", offsets, self.nodes[:, 2:4])
        point, node = np.nonzero((ahead[:, :-1] <= 0) & (ahead[:, 1:] > 0))
        share = ahead[point, node] / (ahead[point, node] - ahead[point, node + 1])
        foot = self.nodes[node] + share[:, None] * (self.nodes[node + 1] - self.nodes[node])
        (east, south), (way_x, way_z) = (points[point] - foot[:, :2]).T, foot[:, 2:4].T
        aside = (south * way_x - east * way_z) / np.maximum(np.hypot(way_x, way_z), 1e-6)
        heights = kelvin_height(foot[:, 4], aside, foot[:, 5], self.size)
        heights *= smoothstep(0.85, 0.5, aside * foot[:, 6])
        return np.bincount(point, heights, len(points)).astype(float)


def stretches_of(wakes: Iterable[Wake | None]) -> Floats:
    """(N, 20): each node that was under way, then the next one astern, and then the `size`."""
    tables = [np.empty((0, 20))]
    for wake in filter(None, wakes):
        fore, aft = wake.nodes[:-1], wake.nodes[1:]
        rows = np.hstack([fore, aft, np.tile(wake.size, (len(fore), 1))])
        tables.append(rows[(fore[:, 5] > 0) | (aft[:, 5] > 0)])
    return np.concatenate(tables)


def wake_reach(length: Any, speeds: Any) -> Any:
    """How far astern the waves of a hull of that length have died out."""
    wavelengths = 2 * np.pi * np.maximum(speeds, SLOWEST_WAKE) ** 2 / GRAVITY
    return REACH_WAVELENGTHS * wavelengths + REACH_LENGTHS * length


def _ages_of_nodes(trajectory: Trajectory, hull: Hull, current: Floats) -> Floats:
    """A straight line needs few: they only part its waves from the turbulent wake behind."""
    if not isinstance(trajectory, Straight):
        return _AGES
    speed = max(float(np.hypot(*trajectory.velocity - current)), SLOWEST_WAKE)
    wavy = min(wake_reach(hull.length, speed) / speed, TURBULENT_WAKE_LIFE_S) * _WAVY_SHARES
    return np.append(wavy, TURBULENT_WAKE_LIFE_S) if wavy[-1] < TURBULENT_WAKE_LIFE_S else wavy


def kelvin_height(astern: Floats, aside: Floats, speeds: Floats, size: tuple[float, ...]) -> Floats:
    """Behind a hull on a straight trajectory, measured from amidships."""
    length, beam = size[:2]
    k = GRAVITY / np.maximum(speeds, SLOWEST_WAKE) ** 2
    bow, stern = (
        _source_height(astern + side * SOURCE_LENGTHS * length, np.abs(aside), k, size)
        for side in (1, -1)
    )
    reach = wake_reach(length, speeds)
    wedge = WEDGE_SLOPE * np.maximum(astern + length / 2, 0) + beam
    fade = smoothstep(1, FADE_ASTERN, astern / reach)
    fade *= smoothstep(1, FADE_ASIDE, np.abs(aside) / wedge)
    heights: Floats = (bow - STERN_SHARE * stern) * fade * smoothstep(1, 2, speeds / SLOWEST_WAKE)
    return heights


def _source_height(astern: Floats, aside: Floats, k: Floats, size: tuple[float, ...]) -> Floats:
    length, beam, draft, section = size
    run = np.maximum(astern, 1e-3)
    inside = np.clip(aside, 1e-3 * run, run / np.sqrt(8))
    root = np.sqrt(np.maximum(run**2 - 8 * inside**2, 0))
    # Airy's function takes over at the wedge's edge, across a band of this width.
    cusp = run / np.cbrt(1 + k * run)
    root *= root**2 / (root**2 + (CUSP_EASING * cusp) ** 2)
    fade = np.exp(-((4 * np.maximum(aside - inside, 0) * np.cbrt(1 + k * run) / cusp) ** 2))
    fade *= smoothstep(0, ENTRANCE_LENGTHS * length, astern)
    total, eased_root = np.zeros(run.shape), np.hypot(root, cusp)
    turn = np.pi / 4 * root**2 / (run * eased_root)
    for tangent, side in ((2 * inside / (run + root), 1), ((run + root) / (4 * inside), -1)):
        secant = np.hypot(1, tangent)
        along, number = k * secant, k * secant**2
        made = section * along / np.pi / (1 + number * draft)
        made /= 1 + (along * ENTRANCE_LENGTHS * length) ** 2
        made *= np.exp(-((along * tangent * beam) ** 2) / 32)
        amplitude = made * np.sqrt(2 * np.pi * secant / (1 + k * eased_root))
        amplitude /= np.hypot(1, amplitude * number / STEEPEST_WAKE)
        total += amplitude * np.cos(along * (run - aside * tangent) + side * turn)
    heights: Floats = total * fade
    return heights
