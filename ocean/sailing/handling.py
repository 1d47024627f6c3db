"""`Handling`: the numbers by which a hull floats, is driven and turns, all from its own shape.

The form is that of the MMG model (Yasukawa and Yoshimura 2015), with cross-flow drag in place of
its cubic terms, so that it also holds at rest and going astern. Masses are volumes of water here,
and forces are over the water's density.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.body import Body
from ocean.bodies.scene_bodies import drive_of
from ocean.bodies.shape import Shape
from ocean.constants import GRAVITY, WATER_DENSITY
from ocean.sailing.cells import STATIONS, cells_of
from ocean.scene.objects import SeaObject

AIR_DENSITY_SHARE = 1.225 / WATER_DENSITY
CROSS_FLOW_DRAG = 0.8
SWAY_BY_SWAY, SWAY_BY_YAW, YAW_BY_YAW = -0.4, 0.08, -0.07  # Over ½·length·draft·speed².

_SURGE_ADDED_SHARE = 0.06
# By the Froude number at top speed: the resistance there, as a share of the weight.
_TOP_FROUDE_NUMBERS = (0.15, 0.27, 0.4, 0.55, 1.0, 2.0)
_TOP_RESISTANCES = (0.0015, 0.005, 0.022, 0.06, 0.13, 0.19)
# By the length in metres: the rudder's area over the hull's side under water, and the seconds that
# it and the engine take over their whole travel.
_LENGTHS, _RUDDER_SHARES = (6.0, 30.0, 180.0), (0.045, 0.04, 0.031)
_SHEERING = (0.6, 0.75, 1.0)  # Over 1, a hull with no rudder would hold a turn.
_RUDDER_SECONDS, _ENGINE_SECONDS = (0.5, 2.0, 10.0), (0.8, 3.0, 12.0)
_PLANING_SPEED, _LONGEST_PLANING_M, _LEAST_PLANING_BEAM = 14.0, 14.0, 0.25
_PLANING_FLATNESS = 4.0  # The beam over the mean draft.
_DISPLACING_FROUDE_NUMBER, _FASTEST_SHIP = 0.4, 10.0


def top_speed_of(item: SeaObject, body: Body, start: float) -> float:
    """Return an object's top speed in m/s. Unless it is given, it is at least that at `start`."""
    way = float(np.hypot(*body.progress(np.array([start])).velocities[0] - body.current))
    return item.top_speed or max(drive_of(item, body.shape)[0] or _guessed_speed(body.shape), way)


def _guessed_speed(shape: Shape) -> float:
    """A small hull that is broad and flat can plane."""
    hull = shape.hull
    is_flat = hull.beam > max(
        _PLANING_FLATNESS * hull.mean_draft, _LEAST_PLANING_BEAM * hull.length
    )
    if is_flat and hull.length < _LONGEST_PLANING_M:
        return _PLANING_SPEED * min(math.sqrt(hull.length / 6), 1)
    return min(_DISPLACING_FROUDE_NUMBER * math.sqrt(GRAVITY * hull.length), _FASTEST_SHIP)


@dataclass(frozen=True)
class Handling:
    """Each has a row for each boat. Places are from the centre of gravity, in the boat's axes."""

    centre_of_gravity: Floats
    """From the boat's origin."""
    mass: Floats
    inertias: Floats
    added_inertias: Floats
    """In pitch, yaw and roll."""
    added_masses: Floats
    """In surge and sway."""
    stiffnesses: Floats
    """In pitch and roll, for a radian."""
    roll_damping: Floats
    quickest: Floats
    """The highest rate of any of its motions, in 1/s."""
    volumes: Floats
    centres: Floats
    squared_sizes: Floats
    """As `Cells` has them, with the boxes of all stations along one axis."""
    aheads: Floats
    displaced: Floats
    heave_masses: Floats
    heave_dampings: Floats
    waterplanes: Floats
    sides: Floats
    """For each station: how far ahead it is, its volume at rest, its added mass and its damping in
    heave, and its areas from below and from the side."""
    length: Floats
    keel: Floats
    buoyancy_height: Floats
    yaw_by_sway: Floats
    top_speed: Floats
    top_resistance: Floats
    rudder_area: Floats
    lever_rates: Floats
    """Of the engine and of the rudder, in travels a second."""
    windage: Floats
    """The areas from ahead and from the side, and the height of the latter."""
    has_sails: Floats

    @staticmethod
    def together(boats: Sequence["Handling"]) -> "Handling":
        """Return several as one."""
        columns = ([getattr(each, field.name) for each in boats] for field in fields(Handling))
        return Handling(*map(np.concatenate, columns))


def handling_of(body: Body, top_speed: float, leeway: float) -> Handling:
    """Return one boat's. It drifts at no more than the `leeway`, as a share of the wind."""
    shape, hull, cells = body.shape, body.shape.hull, cells_of(body.shape)
    wetted, response, length = cells.at_rest, shape.response, hull.length
    mass = wetted.sum()
    buoyancy = np.einsum("sc,sca->a", wetted, cells.centres) / mass
    # The boxes' own metacentre is a little off the hull's. Its height over gravity is kept.
    areas = cells.volumes / cells.sizes[..., 1] * (np.abs(cells.centres[..., 1]) < 1e-9)
    across = cells.centres[..., 0] - np.average(cells.centres[..., 0], weights=areas)
    stability = hull.metacentre - shape.gravity_height
    gravity = buoyancy + np.array([0, np.sum(areas * across**2) / mass - stability, 0])
    aheads = gravity[2] - cells.stations
    station_of = np.abs(hull.ahead[:, None] + cells.stations).argmin(axis=1)
    by_row = hull.added_masses(), hull.breadths, hull.drafts.max(axis=1)
    added, waterplanes, sides = (np.bincount(station_of, each, STATIONS) for each in by_row)
    waterplanes, sides = hull.cell_length * waterplanes, hull.cell_length * sides
    heave, pitch, roll = response.natural_omegas
    dampings = 2 * response.damping[0] * heave * (mass + added.sum()) * added / added.sum()
    pitch_radius, roll_radius = shape.gyradii
    side = sides.sum()
    sway_mass = min(math.pi / 2 * side**2 / length, mass)
    lever = YAW_BY_YAW / (SWAY_BY_YAW - (1 + _SURGE_ADDED_SHARE) * 2 * mass / (length * side))
    froude = top_speed / math.sqrt(GRAVITY * length)
    most_windage = CROSS_FLOW_DRAG * side * leeway**2 / AIR_DENSITY_SHARE
    air = shape.windage
    exposed = min(most_windage / (air.side or 1), 1)
    values = {
        "centre_of_gravity": gravity,
        "mass": mass,
        "inertias": mass * np.array([pitch_radius, pitch_radius, roll_radius]) ** 2,
        "added_inertias": (added @ aheads**2, 0.6 * sway_mass * pitch_radius**2, 0.0),
        "added_masses": (_SURGE_ADDED_SHARE * mass, sway_mass),
        "stiffnesses": GRAVITY
        * mass
        * np.array([max(hull.pitch_metacentre - shape.gravity_height, stability / 10), stability]),
        "roll_damping": 2 * response.damping[2] * roll * mass * roll_radius**2,
        "quickest": max(heave, pitch, roll, 3 * top_speed / length),
        "volumes": cells.volumes.ravel(),
        "centres": (cells.centres - gravity).reshape(-1, 3),
        "squared_sizes": cells.sizes.reshape(-1, 3) ** 2,
        "aheads": aheads,
        "displaced": wetted.sum(axis=1),
        "heave_masses": added,
        "heave_dampings": dampings,
        "waterplanes": waterplanes,
        "sides": sides,
        "length": length,
        "keel": -shape.draft - gravity[1],
        "buoyancy_height": buoyancy[1] - gravity[1],
        "yaw_by_sway": SWAY_BY_SWAY
        * np.interp(length, _LENGTHS, _SHEERING)
        * (lever if 0 < lever < 0.4 else 0.4),
        "top_speed": top_speed,
        "top_resistance": GRAVITY * mass * np.interp(froude, _TOP_FROUDE_NUMBERS, _TOP_RESISTANCES),
        "rudder_area": side * np.interp(length, _LENGTHS, _RUDDER_SHARES),
        "lever_rates": [
            1 / np.interp(length, _LENGTHS, each) for each in (_ENGINE_SECONDS, _RUDDER_SECONDS)
        ],
        "windage": (exposed * air.front, exposed * air.side, air.height - gravity[1]),
        "has_sails": float(body.has_sails),
    }
    return Handling(**{name: np.array([value], float) for name, value in values.items()})
