"""The forces on boats, and one step of their motion. Every array has a row for each boat.

As in `Handling`, masses are volumes of water. Level axes are ahead and to starboard.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies import trim
from ocean.constants import GRAVITY
from ocean.sailing import handling as hull
from ocean.sailing.cells import STATIONS
from ocean.sailing.handling import Handling
from ocean.sailing.hull_waves import FLOW, HEIGHT, LIFT, RISE, SLOPE, SURGE

_FULL_RUDDER = np.radians(35)
_RUDDER_LIFT = 2.7  # For a radian.
_STRAIGHTENING = 0.45  # The hull leaves the rudder this share of the stern's sideways flow.
_WASH = 0.75  # The square of the propeller's stream at the rudder, for a thrust over its area.
_INFLOW = 0.6  # The hull slows the water at the rudder to the root of this.
_SWINGING = np.array([0.55, 1.0])  # A turn slows a real hull by less than ideal flow would.
_ASTERN_THRUST, _ASTERN_BLUNTNESS = 0.45, 2.4  # Astern, it drags as at so many times the speed.
_TURNING_LENGTHS, _HARDEST_TURN = 1.6, 0.5 * GRAVITY  # A fast boat gets only the rudder for this.
_CREEP = 0.03  # Of a hull's own speed. Friction acts as though it always had so much way on.
_WET_SHARE = 0.3  # A station that displaces this share of its own volume is fully wet.
_SLAMMING = 0.5
_PLANING_STIFFNESS = 0.6  # Of the hull's own. The water under a planing hull holds it level.
_MEETING = 0.6  # The share of the slope times the speed that a planing hull feels as a rise.
_WIND_NEAR_WATER = 0.8  # Of the wind at 10 m.
_FASTEST, _FASTEST_SPIN = 200.0, 30.0  # m/s and rad/s. Only a user's force could reach them.
_UNTURNED = np.eye(3)
_CROSSING = np.cross(_UNTURNED, _UNTURNED[:, None]).reshape(3, 9)


@dataclass
class Motions:
    """Where the boats' centres of gravity are, and how they move."""

    positions: Floats
    axes: Floats
    """(boats, 3, 3): the columns are starboard, up and aft."""
    velocities: Floats
    spins: Floats
    """In rad/s about the boats' own axes."""
    levers: Floats
    """Where the engine and the rudder have got to, from −1 to 1."""

    @property
    def ways(self) -> Floats:
        """(boats, 2): the level unit vector that each points along, at any pitch and roll."""
        back, up = self.axes[:, ::2, 2], self.axes[:, ::2, 1]
        ways: Floats = up * self.axes[:, 1:2, 2] * 1e-6 - back  # On end, it goes by the deck.
        ways /= np.hypot(ways[:, :1], ways[:, 1:]) + 1e-300
        return ways


class Surroundings(NamedTuple):
    """What holds for one step."""

    water: Floats
    """(boats, stations, columns), as `water_along` gives it."""
    current: Floats
    wind: Floats
    levers: Floats
    forces: Floats
    torques: Floats
    """A program's, in the boats' own axes."""


def cross(first: Floats, second: Floats) -> Floats:
    """Return the cross product along the last axis, far sooner than NumPy's own."""
    product: Floats = (_crossing(first) @ second[..., None])[..., 0]
    return product


def _crossing(vectors: Floats) -> Floats:
    """(..., 3, 3): the matrices that take a cross product with each."""
    matrices: Floats = (vectors @ _CROSSING).reshape(*vectors.shape, 3)
    return matrices


class _Step:
    """The forces at one instant. They add up in `force`, `torque` and the level `drive`."""

    def __init__(self, boats: Handling, motions: Motions, around: Surroundings, seconds: float):
        self._boats, self._motions, self._around, self._seconds = boats, motions, around, seconds
        axes, ways = motions.axes, motions.ways
        self._level = level = np.stack([ways, ways[:, ::-1] * (-1, 1)], axis=-1)
        """(boats, 2, 2): from east and south to ahead and starboard, for row vectors."""
        self._spin = (axes @ motions.spins[..., None])[..., 0]
        self._turning, self._upright = -self._spin[:, 1], axes[:, 1, 1].clip(0)
        self._velocity = ((motions.velocities[:, None, ::2] - around.current) @ level)[:, 0]
        self._slopes = around.water[..., SLOPE] @ level
        self._flows = self._velocity[:, None] - around.water[..., FLOW] @ level
        self._flows[..., 1] += self._turning[:, None] * boats.aheads
        self._immerse()
        weights = boats.sides * self._wet
        self._side = weights.sum(axis=1)
        self._shares = weights / (self._side[:, None] + 1e-300)
        self._speed = np.vecdot(self._shares, self._flows[..., 0])
        self._froude = self._speed / np.sqrt(GRAVITY * boats.length)
        self._planing = np.interp(self._froude, trim.FROUDE_NUMBERS, trim.PLANING) * self._upright
        count = len(ways)
        self.lift, self.drive = np.zeros(count), np.zeros((count, 2))
        self.turn, self.heel, self.trim = np.zeros((3, count))
        """Moments to starboard, starboard down, and bow up."""

    def _immerse(self) -> None:
        """Find how much of each box is under water."""
        boats, motions = self._boats, self._motions
        count, up = len(boats.mass), motions.axes[:, 1, :, None]
        beside = np.vecdot(motions.axes[:, ::2].swapaxes(1, 2), self._level[:, None, :, 1])
        ups, asides = np.moveaxis(boats.centres @ np.stack([up[..., 0], beside], axis=-1), -1, 0)
        levels = self._around.water[..., HEIGHT] - motions.positions[:, 1:2]
        depths = levels[..., None] + self._slopes[..., 1:] * asides.reshape(count, STATIONS, -1)
        depths = depths.reshape(count, -1) - ups
        depths /= np.sqrt(boats.squared_sizes @ up**2)[..., 0]
        self._boxes = boats.volumes * (depths + 0.5).clip(0, 1)
        self._volumes = self._boxes.reshape(count, STATIONS, -1).sum(axis=2)
        self._wet = np.minimum(self._volumes / (_WET_SHARE * boats.displaced + 1e-300), 1)
        self._afloat = np.minimum(self._volumes.sum(axis=1) / (_WET_SHARE * boats.mass), 1)

    def advance(self) -> None:
        """Take the step, by semi-implicit Euler."""
        boats, motions, around, seconds = self._boats, self._motions, self._around, self._seconds
        for add_force in (self._heave, self._plane, self._hull, self._steer, self._blow):
            add_force()
        added, afloat = boats.added_masses * self._afloat[:, None], self._afloat
        swinging = (added[:, 1] - added[:, 0]) * self._turning
        self.drive += swinging[:, None] * self._velocity[:, ::-1] * _SWINGING
        pushed = (motions.axes @ around.forces[..., None])[..., 0]
        self.drive += (pushed[:, None, ::2] @ self._level)[:, 0]
        level = self.drive / (boats.mass[:, None] + added)
        motions.velocities[:, ::2] += seconds * (self._level @ level[..., None])[..., 0]
        # Water cannot pull a hull down, so none falls faster than gravity.
        rising = np.maximum(self.lift, 0) + pushed[:, 1] - GRAVITY * boats.mass
        carried = np.vecdot(boats.heave_masses, self._wet + 2 * hull.AIR_DENSITY_SHARE)
        motions.velocities[:, 1] += seconds * rising / (boats.mass + carried)
        moments = GRAVITY * cross((self._boxes[:, None] @ boats.centres)[:, 0], motions.axes[:, 1])
        moments += around.torques - cross(motions.spins, boats.inertias * motions.spins)
        moments[:, 2] -= self.heel
        moments -= self.turn[:, None] * motions.axes[:, 1]
        moments += self.trim[:, None] * (self._level[:, None, :, 1] @ motions.axes[:, ::2])[:, 0]
        motions.spins += (
            seconds * moments / (boats.inertias + boats.added_inertias * afloat[:, None])
        )
        motions.velocities = motions.velocities.clip(-_FASTEST, _FASTEST)
        motions.spins = motions.spins.clip(-_FASTEST_SPIN, _FASTEST_SPIN)
        motions.positions += seconds * motions.velocities
        motions.axes = motions.axes @ _turned(seconds * motions.spins)
        travel = seconds * boats.lever_rates
        motions.levers += (around.levers - motions.levers).clip(-travel, travel)

    def _heave(self) -> None:
        """Added mass and damping act on each station's motion against the water's."""
        boats, water, wet = self._boats, self._around.water, self._wet
        pitching = np.vecdot(self._spin[:, ::2], self._level[..., 1])
        closing = (
            water[..., RISE] - self._motions.velocities[:, 1:2] - pitching[:, None] * boats.aheads
        )
        closing += (_MEETING * self._planing * self._speed)[:, None] * self._slopes[..., 0]
        damping = boats.heave_dampings + _SLAMMING * boats.waterplanes * closing.clip(0)
        steadiest = (boats.mass[:, None] / STATIONS + boats.heave_masses) / (2 * self._seconds)
        forces = wet * (
            boats.heave_masses * water[..., LIFT] + np.minimum(damping, steadiest) * closing
        )
        buoyancy = GRAVITY * self._volumes
        forces = np.maximum(forces, -buoyancy)
        self.lift += (forces + buoyancy).sum(axis=1)
        self.trim += np.vecdot(forces, boats.aheads)
        rolling = self._motions.spins[:, 2]
        self.heel += (
            boats.roll_damping * self._afloat * rolling * (1 + np.abs(rolling).clip(max=2) / 2)
        )

    def _plane(self) -> None:
        """Speed lifts a hull and raises its bow. On the plane it banks into a turn."""
        boats, axes, afloat = self._boats, self._motions.axes, self._afloat * self._upright
        lifted = np.interp(self._froude, trim.FROUDE_NUMBERS, trim.LIFT_DRAFTS)
        running = np.interp(self._froude, trim.FROUDE_NUMBERS, trim.TRIM)
        ahead, aside = (self._shares[:, None] @ self._slopes)[:, 0].T
        holding, (pitching, rolling) = _PLANING_STIFFNESS * self._planing, boats.stiffnesses.T
        self.lift += afloat * GRAVITY * boats.mass * lifted
        self.trim += (
            afloat
            * pitching
            * ((1 - lifted) ** 2 * running + holding * (running + ahead + axes[:, 1, 2]))
        )
        banked = trim.BANKING * self._speed * self._turning / GRAVITY
        self.heel += afloat * rolling * (self._planing * banked + holding * (axes[:, 1, 0] - aside))

    def _hull(self) -> None:
        """Its resistance, its lift as a short wing, the cross-flow's drag, and the waves' push."""
        boats, length, speed, sideways = (
            self._boats,
            self._boats.length,
            self._speed,
            self._flows[..., 1],
        )
        share = speed / boats.top_speed * np.where(speed < 0, _ASTERN_BLUNTNESS, 1)
        self.drive[:, 0] -= (
            self._afloat * boats.top_resistance * share * (np.abs(share) + _CREEP) / (1 + _CREEP)
        )
        sway = np.vecdot(self._shares, sideways)
        arms = boats.aheads - np.vecdot(self._shares, boats.aheads)[:, None]
        yaw = np.vecdot(self._shares * arms, sideways) / (
            np.vecdot(self._shares, arms**2) + 1e-2 * length**2
        )
        sway -= yaw * np.vecdot(self._shares, boats.aheads)
        wing, way_on = self._side / 2, np.abs(speed) + _CREEP * np.sqrt(GRAVITY * length)
        drags = -hull.CROSS_FLOW_DRAG / 2 * boats.sides * self._wet * np.abs(sideways) * sideways
        force = wing * (hull.SWAY_BY_SWAY * way_on * sway + hull.SWAY_BY_YAW * speed * yaw * length)
        self._push_aside(
            force + drags.sum(axis=1), 0.0, boats.buoyancy_height * (1 - self._planing)
        )
        self.turn += (
            wing
            * length
            * (boats.yaw_by_sway * speed * sway + hull.YAW_BY_YAW * way_on * yaw * length)
        )
        pushes = self._volumes[..., None] * (self._around.water[..., SURGE] @ self._level)
        pushes *= 1 + boats.added_masses[:, None] / boats.mass[:, None, None]
        ahead, aside = pushes.sum(axis=1).T
        self.drive[:, 0] += ahead
        self._push_aside(
            aside, 0.0, boats.buoyancy_height * boats.mass / (boats.mass + boats.added_masses[:, 1])
        )
        self.turn += np.vecdot(drags + pushes[..., 1], boats.aheads)

    def _steer(self) -> None:
        """The propeller and the rudder work only while the stern is in the water."""
        boats, speed, (engine, rudder) = self._boats, self._speed, self._motions.levers.T
        wet = np.minimum(3 * self._wet[:, -4:].mean(axis=1), 1) * (self._upright > 0.2)
        thrust = np.abs(engine) * (2 * engine - speed / boats.top_speed)
        thrust *= boats.top_resistance * np.where(engine < 0, _ASTERN_THRUST, 1)
        self.drive[:, 0] += wet * thrust
        wash = _WASH * (engine > 0) * np.maximum(thrust, 0) / boats.rudder_area
        squared = _INFLOW * speed * np.abs(speed) + wash
        stream = np.sqrt(np.abs(squared))
        easing = np.minimum(_HARDEST_TURN * _TURNING_LENGTHS * boats.length / (speed**2 + 1e-9), 1)
        angle = _FULL_RUDDER * rudder * easing
        across = np.sign(squared) * stream * np.sin(angle) + _STRAIGHTENING * self._flows[
            :, -1, 1
        ] * np.cos(angle)
        force = -wet * _RUDDER_LIFT / 2 * boats.rudder_area * stream * across
        self.drive[:, 0] += force * np.sin(angle)
        self._push_aside(
            force * np.cos(angle), -boats.length / 2, boats.buoyancy_height * (1 - self._planing)
        )

    def _blow(self) -> None:
        """The wind pushes, and sails heel a boat as they do one on a set course."""
        boats, wind = self._boats, self._around.wind
        air = ((_WIND_NEAR_WATER * wind - self._motions.velocities[:, ::2])[:, None] @ self._level)[
            :, 0
        ]
        forces = hull.AIR_DENSITY_SHARE / 2 * boats.windage[:, :2] * air * np.hypot(*air.T)[:, None]
        self.drive[:, 0] += forces[:, 0]
        self._push_aside(forces[:, 1], 0.0, boats.windage[:, 2] * (1 - boats.has_sails))
        if boats.has_sails.any():
            heel = trim.heel_in(wind @ self._level[..., 1].T)
            self.heel += boats.has_sails * self._upright * boats.stiffnesses[:, 1] * heel

    def _push_aside(self, force: Floats, ahead: Floats | float, height: Floats) -> None:
        self.drive[:, 1] += force
        self.turn += force * ahead
        self.heel += force * height * self._motions.axes[:, 1, 1]


def advance(boats: Handling, motions: Motions, around: Surroundings, seconds: float) -> None:
    """Move the boats on by a step that is short against their `quickest` rates."""
    _Step(boats, motions, around, seconds).advance()


def _turned(angles: Floats) -> Floats:
    """(N, 3, 3): by Cayley's formula, which gives a true rotation for any small turn."""
    skew, scale = _crossing(angles), 1 / (1 + np.vecdot(angles, angles) / 4)
    turned: Floats = _UNTURNED + scale[:, None, None] * (skew + skew @ skew / 2)
    return turned
