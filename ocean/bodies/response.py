"""How a hull answers a wave of any length, heading and encounter frequency, by strip theory.

The undisturbed wave's pressure (Froude-Krylov) drives it. Added mass and damping act on its motion
relative to the water. Masses are volumes here, since the water's density cancels.
"""

import copy
import math

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.bodies.hull import Hull
from ocean.cache import recall
from ocean.constants import GRAVITY

# The loads are tabulated by k·length and by the angle off the bow that a wave travels along.
_LENGTHS = np.concatenate([np.linspace(0, 16, 49)[:-1], np.geomspace(16, 120, 16)])
_ANGLES = np.linspace(-math.pi, math.pi, 73)
# Shares of critical damping. A broad, shallow hull makes more waves as it moves.
_SHIP_DAMPING, _RAFT_DAMPING = 0.13, 0.45
_SHIP_ROLL_DAMPING, _RAFT_ROLL_DAMPING = 0.08, 0.35
_SHELTERING = 0.05  # Per radian of the wave, and of k·beam. It is fitted to a barge by Capytaine.
_BEAM_OVER_DRAFT = (4.5, 16.0)  # From a ship's to a raft's.


class Response:
    """Of one hull with one spread of mass, whose centre is over that of its buoyancy."""

    def __init__(
        self, hull: Hull, gravity_height: float, pitch_radius: float, roll_radius: float
    ) -> None:
        self._hull, self._gravity_height = hull, gravity_height
        self._arms = hull.ahead - hull.flotation[0]
        self._added = hull.added_masses()
        righting = hull.volume * (hull.buoyancy_height - gravity_height)
        pitch_stiffness = hull.breadths @ self._arms**2 * hull.cell_length + righting
        roll_stiffness = hull.volume * (hull.metacentre - gravity_height)
        pitch_stiffness = max(pitch_stiffness, roll_stiffness / 10)
        self._stiffness = GRAVITY * np.array([hull.area, pitch_stiffness, roll_stiffness])
        inertias = hull.volume * np.array([1, pitch_radius**2, roll_radius**2])
        inertias[:2] += self._added.sum(), self._added @ self._arms**2
        self.natural_omegas: Floats = np.sqrt(self._stiffness / inertias)
        """Of heave, pitch and roll, in rad/s."""
        flatness = float(np.interp(hull.beam / hull.mean_draft, _BEAM_OVER_DRAFT, (0, 1)))
        ship = np.array([_SHIP_DAMPING, _SHIP_DAMPING, _SHIP_ROLL_DAMPING])
        raft = np.array([_RAFT_DAMPING, _RAFT_DAMPING, _RAFT_ROLL_DAMPING])
        self.damping = ship + flatness * (raft - ship)
        """Their shares of critical damping."""
        key = ("loads", hull, gravity_height, pitch_radius, roll_radius)
        self._loads = recall(key, self._tabulated_loads)

    def scaled(self, ratio: float, hull: Hull) -> "Response":
        """Return that of a like hull which is `ratio` times as long, by Froude's law."""
        scaled = copy.copy(self)
        scaled._hull, scaled.natural_omegas = hull, self.natural_omegas / math.sqrt(ratio)
        scaled._loads = self._loads * np.array([1, 1 / ratio, 1 / ratio, ratio, 1, 1], np.float32)
        return scaled

    def to_waves(self, k: Floats, angles: Floats, omegas: Floats, encounters: Floats) -> Complexes:
        """(4, N): heave, pitch, roll and the share of the water's sideways motion, per amplitude.

        `angles` run to starboard from the bow. Phases go as exp(−i·encounter·t), at the origin.
        """
        pressure, added, drift = np.split(self._look_up(k, angles), [3, 5])
        natural, damping = np.array([self.natural_omegas, self.damping], np.float32)[..., None]
        omegas, encounters = omegas.astype(np.float32), encounters.astype(np.float32)
        drag = 2 * damping / natural * np.minimum(np.abs(encounters) / natural, 1)
        pressure[:2] = pressure[:2] * (1 - 1j * omegas * drag[:2]) - omegas**2 * added
        heave, pitch, roll = pressure / (1 - (encounters / natural) ** 2 - 1j * encounters * drag)
        ahead, starboard = self._hull.flotation.tolist()
        following = (omegas**2 + 1e-12) / (np.maximum(omegas**2, encounters**2) + 1e-12)
        return np.array(
            [heave - ahead * pitch + starboard * roll, pitch, roll, drift[0] * following]
        )

    def _tabulated_loads(self) -> Complexes:
        loads = [self._loads_of(each / self._hull.length) for each in _LENGTHS]
        return np.array(loads, np.complex64)

    def _loads_of(self, k: float) -> Complexes:
        """(angles, 6): what a wave would do with no inertia in heave, pitch and roll; the same for
        the added mass in heave and pitch, over ω²; and its mean over the submerged volume."""
        hull, k = self._hull, max(k, 1e-9)
        along, across = k * np.cos(_ANGLES), k * np.sin(_ANGLES)
        passed = np.outer(hull.ahead, along)
        # A broad hull piles the wave up at the end that meets it, and shelters the other.
        sheltering = _SHELTERING * min(k * hull.beam, 2) * passed
        lengthwise = np.exp(1j * passed) * (1 - np.tanh(sheltering))
        crosswise = np.exp(1j * np.outer(hull.starboard, across))
        cell_area = hull.cell_width * hull.cell_length
        at_bottom = np.exp(-k * hull.drafts) * (hull.drafts > 0)
        # The wave's pressure summed up each column, which pushes sideways, and the height of that.
        in_column = -np.expm1(-k * hull.drafts) / k
        lever = -hull.drafts / 2 * np.exp(-k * hull.drafts / 6) - self._gravity_height

        def by_row(values: Floats) -> Complexes:
            rows: Complexes = (values @ crosswise) * lengthwise * cell_area
            return rows

        lift, tipping = by_row(at_bottom), by_row(in_column * lever).sum(axis=0)
        listing = by_row(at_bottom * (hull.starboard - hull.flotation[1])).sum(axis=0)
        moments = [self._arms @ lift + 1j * along * tipping, -listing - 1j * across * tipping]
        statics = GRAVITY * np.array([lift.sum(axis=0), *moments]) / self._stiffness[:, None]
        per_area = self._added / np.maximum(hull.breadths * hull.cell_length, 1e-30)
        added = (
            np.array([per_area @ lift, (per_area * self._arms) @ lift]) / self._stiffness[:2, None]
        )
        return np.vstack([statics, added, by_row(in_column).sum(axis=0) / hull.volume]).T

    def _look_up(self, k: Floats, angles: Floats) -> Complexes:
        rows = np.interp(k * self._hull.length, _LENGTHS, np.arange(len(_LENGTHS)))
        columns = (angles + math.pi) % math.tau / (_ANGLES[1] - _ANGLES[0])
        row = np.minimum(rows.astype(int), len(_LENGTHS) - 2)
        column = np.minimum(columns.astype(int), len(_ANGLES) - 2)
        down, right = np.array([rows - row, columns - column], np.float32)[..., None]
        flat, first = self._loads.reshape(-1, self._loads.shape[-1]), row * len(_ANGLES) + column
        a, b, c, d = (
            flat.take(first + step, axis=0) for step in (0, 1, len(_ANGLES), len(_ANGLES) + 1)
        )
        near, far = a + right * (b - a), c + right * (d - c)
        loads: Complexes = (near + down * (far - near)).T * (k * self._hull.length < _LENGTHS[-1])
        return loads
