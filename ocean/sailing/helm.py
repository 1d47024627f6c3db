"""`Helm`: the `Simulation` of one boat that someone steers with keys, and the log of its voyage."""

import math

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.pose import Pose
from ocean.bodies.trajectory import PAST_AGES_S
from ocean.constants import GRAVITY, WATER_DENSITY
from ocean.sailing.controls import Contact, Controls
from ocean.sailing.grounding import Depths
from ocean.sailing.simulation import Simulation
from ocean.sailing.stepper import TICK_S
from ocean.scene import Scene
from ocean.scene.places import track_of
from ocean.scene.tracks import Waypoint
from ocean.waves.physics import towards
from ocean.waves.snapshot import LocalWaves

_THROTTLE_RATE = 0.5  # Full travels a second.
_CONTACT_SHOWN_S = 0.5
_CAPSIZED, _RIGHTED = 0.0, 0.9  # How far up the mast points.
_LYING_S = 2.0  # A capsized boat lies this long before it rolls back.
_RIGHTING_RATE = 1.5  # rad/s
_LOGGED_PHASE = 0.8  # rad. The boat's quickest motion turns by about this between two points.
_LOGGED_TICKS = (2, 15)
_COASTING_LAG = 1.0  # In seconds for each √m of length.
_COASTING_LAGS = np.linspace(0, 5, 21)[1:]


class Helm(Simulation):
    """It takes over from an object's own course, with the way that the boat has on."""

    def __init__(self, scene: Scene, index: int, time: float, depths: Depths | None = None) -> None:
        """`depths` are those of the land as it is drawn, which spares making it again."""
        self._drawn_depths = depths
        super().__init__(scene.model_copy(update={"time": time}), [index])
        self._given_scene, self._index = scene, index
        self.throttle = float(self._state.orders[0, 0])
        self._touch: tuple[float, Contact] | None = None
        self._capsized_at = math.inf
        self._log = [*self._earlier_course(), _sailed(time, self.pose)]

    @property
    def pose(self) -> Pose:
        """The boat's pose."""
        return self.poses[self._names[0]]

    @property
    def speed(self) -> float:
        """Ahead over the ground, in m/s."""
        return float(self.pose.velocity[::2] @ towards(self.pose.heading))

    @property
    def touching(self) -> str | None:
        """What it has just touched, as a `Contact` names it."""
        is_fresh = self._touch and self.time < self._touch[0] + _CONTACT_SHOWN_S
        return self._touch[1].other if self._touch and is_fresh else None

    @property
    def is_capsized(self) -> bool:
        """Whether the boat has turned over. It comes upright again by itself."""
        return self._capsized_at < math.inf

    def feel(self, scene: Scene, depths: Depths, around: LocalWaves | None) -> None:
        """Take the scene as it has been edited, and the seabed and the surf as they are drawn."""
        if scene is not self._given_scene:
            self._given_scene = scene
            self._scene = scene.model_copy(update={"time": self._scene.time})
            self._prepare()
            self._state.near, self._state.shoals = [], []
        self._stepper.feel(depths, around)

    def steer(self, time: float, ahead: float, starboard: float) -> None:
        """Sail on to a time. The throttle stays where it is put, and the rudder comes back."""
        ticks = _LOGGED_PHASE / self._stepper.boats.quickest[0] / TICK_S
        interval = round(np.clip(ticks, *_LOGGED_TICKS)) * TICK_S
        while (left := time - self.time) > 1e-6:
            seconds = min(left, due := max(self._log[-1].time + interval - self.time, 0))
            self.throttle = min(max(self.throttle + ahead * _THROTTLE_RATE * seconds, -1), 1)
            self._right_if_capsized()
            self.step(seconds, {self._index: Controls(self.throttle, starboard, self._shove())})
            if self.contacts:
                self._touch = self.time, self.contacts[0]
            if seconds == due:
                self._log.append(_sailed(self.time, self.pose))

    def track(self) -> list[Waypoint]:
        """Return the whole voyage, at whose end the boat throttles down and comes to rest."""
        sailed = [point for point in self._log if point.time < self.time - TICK_S / 2]
        pose, lag = self.pose, _COASTING_LAG * math.sqrt(self._stepper.boats.length[0])
        runs = -np.expm1(-_COASTING_LAGS) * lag * self.speed
        places = pose.position[::2] + np.outer(runs, towards(pose.heading))
        if depths := self._stepper.depths:
            is_afloat = depths(places) > self._stepper.bodies[0].shape.draft
            count = np.count_nonzero(np.minimum.accumulate(is_afloat))
            places[count:] = places[count - 1] if count else pose.position[::2]
        times = self.time + lag * _COASTING_LAGS
        coasting = map(_afloat, times, places, [pose.heading] * len(times))
        return [*sailed, _sailed(self.time, pose), *coasting]

    def _prepare(self) -> None:
        super()._prepare()
        if self._drawn_depths:
            self._stepper.feel(self._drawn_depths, None)

    def _earlier_course(self) -> list[Waypoint]:
        """Its own track so far, and enough of its course to leave its wake."""
        track = track_of(self._scene, self._scene.objects[self._index])
        kept = {point.time: point for point in track if point.time < self.time - TICK_S}
        sailed = {time for time, point in kept.items() if point.attitude}
        latest = max(sailed, default=-math.inf)
        ages = [age for age in PAST_AGES_S if self.time - age > latest + TICK_S]
        times = np.unique([*kept, *(self.time - np.array(ages)).round(2)])
        course = self._stepper.bodies[0].trajectory.at(times)
        points = list(map(_afloat, times, course.places, np.degrees(course.headings)))
        points = [
            kept[at] if at in sailed else each for at, each in zip(times, points, strict=True)
        ]
        # A track holds its first point until it starts, so a wait before that needs no points.
        places = [(point.position, point.heading, point.attitude) for point in points]
        start = next((at for at, place in enumerate(places) if place != places[0]), len(points))
        return points[start - 1 :]

    def _shove(self) -> tuple[float, float, float]:
        """Going astern gets a boat off any beach, though its propeller is dry."""
        weight = WATER_DENSITY * GRAVITY * float(self._stepper.boats.mass[0])
        return 0.0, 0.0, weight * max(-self.throttle, 0) * (self.touching == "land")

    def _right_if_capsized(self) -> None:
        motions = self._state.motions
        starboard, up, _ = motions.axes[0, 1]
        if up < _CAPSIZED:
            self._capsized_at = min(self._capsized_at, self.time)
        elif up > _RIGHTED:
            self._capsized_at = math.inf
        if self.time > self._capsized_at + _LYING_S:
            motions.spins[0, 2] = -math.copysign(_RIGHTING_RATE, starboard)


def _afloat(time: float, place: Floats, heading: float) -> Waypoint:
    x, z = place.round(3).tolist()
    return Waypoint(time=round(float(time), 4), position=(x, z), heading=round(heading % 360, 2))


def _sailed(time: float, pose: Pose) -> Waypoint:
    attitude = round(float(pose.position[1]), 3), *np.round([pose.pitch, pose.roll], 2).tolist()
    return _afloat(time, pose.position[::2], pose.heading).model_copy(update={"attitude": attitude})
