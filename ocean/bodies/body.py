"""`Body`: one object on its trajectory through the waves. Its pose is a function of time alone."""

import functools
import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ocean.arrays import Complexes, Floats
from ocean.bodies.models import built_in
from ocean.bodies.pose import Pose, pose_through, rate_offsets
from ocean.bodies.raos import STATION_LENGTHS, Raos
from ocean.bodies.shape import Design, Shape, shape_of
from ocean.bodies.trajectory import Curve, PathSamples, Straight, Trajectory
from ocean.constants import GRAVITY
from ocean.environment.wind import Breeze, scene_wind
from ocean.errors import SceneError, suggest
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.fields import MAX_POSITION_M
from ocean.scene.objects import SeaObject, names_of
from ocean.scene.schema import body_names
from ocean.waves.field import WaveField, wave_field
from ocean.waves.modes import Modes, strongest_modes
from ocean.waves.snapshot import LocalWaves

# On a track, the waves' effect on a hull is worked out this often, and blended in between.
_KNOT_SECONDS = 0.5
_CHUNK_TIMES = 48
_STEEPEST = math.radians(60)  # Linear theory knows no limit, so large angles are eased toward this.
_MASS_KEYS = ("length", "draft", "center_of_gravity", "pitch_gyradius", "roll_gyradius")
_UNPAINTED = (0.6, 0.6, 0.6)
# Places on the waterplane, in its half-length and half-beam, where other waves are felt.
_PROBES = np.array([(ahead, aside) for ahead in (-0.7, 0, 0.7) for aside in (-0.6, 0.6)])

# By the Froude number: the bow rises over the hump, and settles once the hull is on the plane.
_FROUDE_NUMBERS = (0.3, 0.45, 0.65, 0.9, 1.3, 2.5)
_TRIM = np.radians([0.0, 1.2, 4.5, 5.0, 3.8, 2.5])
_LIFT_DRAFTS = (0.0, -0.05, 0.1, 0.4, 0.6, 0.75)
_PLANING = (0.0, 0.0, 0.3, 1.0, 1.0, 1.0)
_BANKING = 0.6  # The share of a balanced bank that a planing boat leans into a turn.
_MOST_HEEL = math.radians(25)
_HALF_HEEL_WIND = 8.0  # m/s abeam


@dataclass(eq=False)
class Body:
    """A state is a position, and then a heading, a pitch and a roll in radians."""

    name: str
    shape: Shape
    trajectory: Trajectory
    field: WaveField
    paint: tuple[float, ...]
    floats: bool = True
    wake: float = 1.0
    wind: Breeze | None = None
    """If it is under sail."""

    def __post_init__(self) -> None:
        felt = 2.0 ** round(math.log2(self.shape.hull.beam * self.shape.hull.length) / 2)
        self.modes = strongest_modes(self.field, felt)
        raos = functools.partial(Raos.of, self.modes, self.shape, self.floats)
        self._raos = functools.lru_cache(maxsize=4)(raos)
        self._steering = functools.lru_cache(maxsize=8)(
            functools.partial(_steering, self.trajectory)
        )

    def states(self, times: Floats, around: LocalWaves | None = None) -> Floats:
        """(N, 6). With nothing `around` it, it is on the open sea."""
        progress = self.progress(times)
        waves = felt_waves(self.modes, progress.places, times, around)
        return self._states(progress, times, waves, around)

    def progress(self, times: Floats) -> PathSamples:
        """Where it would be on a still sea."""
        return _progress(self.name, self.trajectory, times)

    def moving_pose(self, times: Floats) -> Pose:
        """With its rates, for times of any shape."""
        offsets = rate_offsets(times, self.trajectory.spans)
        steps = (times[..., None] + offsets).ravel()
        chunks = (steps[at : at + _CHUNK_TIMES] for at in range(0, len(steps) or 1, _CHUNK_TIMES))
        states = np.concatenate([self.states(chunk) for chunk in chunks])
        return pose_through(states.reshape(*times.shape, 3, 6), offsets)

    def state_and_water(self, time: float, around: LocalWaves | None) -> tuple[Floats, Floats]:
        """Return the state, and the water's height up the hull as `Raos.water` has it."""
        times = np.array([time])
        progress = self.progress(times)
        waves = felt_waves(self.modes, progress.places, times, around)
        return self._states(progress, times, waves, around)[0], self.raos_at(time).water(waves)[0]

    def water_beside(self, state: Floats, time: float, around: LocalWaves | None) -> Floats:
        """Return the water's height up the hull at each station, in a state that was given."""
        heading, pitch = state[3:5]
        ahead = STATION_LENGTHS * self.shape.hull.length
        places = state[0:3:2] + np.outer(ahead, (math.sin(heading), -math.cos(heading)))
        waves = felt_waves(self.modes, places, np.full(len(places), time), around)
        heights: Floats = (waves @ self.modes.amplitudes).real - state[1] - ahead * math.sin(pitch)
        return heights

    def raos_at(self, time: float) -> Raos:
        """Return the response that is nearest to a time."""
        return max(self._blend_at(time), key=operator.itemgetter(0))[1]

    def trim(self, progress: PathSamples) -> Floats:
        """(N, 6): what speed and sails add to a state."""
        trim = np.zeros((len(progress.headings), 6))
        if self.floats:
            trim[:, [1, 4, 5]] = running_trim(self.shape, progress)
            trim[:, 5] += sail_heel(self.wind, progress) if self.wind else 0
        return trim

    def _states(
        self, progress: PathSamples, times: Floats, waves: Complexes, around: LocalWaves | None
    ) -> Floats:
        motion = self.on_slopes(progress, times, around)
        if self.floats:
            motion += self._in_waves(times, waves)
        return afloat(progress, motion) + self.trim(progress)

    def _in_waves(self, times: Floats, waves: Complexes) -> Floats:
        """(N, 5): its displacement, its pitch and its roll."""
        motion = np.zeros((len(waves), 5))
        for row, time in enumerate(times.tolist()):
            for weight, raos in self._blend_at(time):
                motion[row] += weight * raos.motion(waves[row : row + 1])[0]
        return motion

    def _blend_at(self, time: float) -> list[tuple[float, Raos]]:
        """By a quadratic B-spline, so that its velocity never jumps."""
        if isinstance(self.trajectory, Straight):
            return [(1.0, self._raos(*self._steering(0)))]
        knot = round(time / _KNOT_SECONDS)
        past = time / _KNOT_SECONDS - knot
        weights = ((0.5 - past) ** 2 / 2, 0.75 - past**2, (0.5 + past) ** 2 / 2)
        knots = (self._raos(*self._steering(knot + step)) for step in (-1, 0, 1))
        return list(zip(weights, knots, strict=True))

    def on_slopes(self, progress: PathSamples, times: Floats, around: LocalWaves | None) -> Floats:
        """Return the motion from formulas, ripples and surf, by a plane that is fitted to them."""
        motion, hull = np.zeros((len(times), 5)), self.shape.hull
        if not (self.floats and (self.field.formulas or around)):
            return motion
        probes = _PROBES * (hull.length / 2, hull.beam / 2)
        for row, (place, heading) in enumerate(
            zip(progress.places, progress.headings, strict=True)
        ):
            sine, cosine = math.sin(heading), math.cos(heading)
            rest = place + probes @ np.array([[sine, -cosine], [cosine, sine]])
            heights = around.heights(rest, float(times[row])) if around else np.zeros(len(rest))
            for index, formula in enumerate(self.field.formulas):
                share = around.shares(rest)[index] if around else 1.0
                heights = heights + share * formula.displacement(rest, float(times[row]))[:, 1]
            rising = heights @ probes / np.sum(probes**2, axis=0)
            motion[row, [1, 3, 4]] = heights.mean(), rising[0], -rising[1]
        return motion


def felt_waves(modes: Modes, places: Floats, times: Floats, around: LocalWaves | None) -> Complexes:
    """(N, modes): the phasors at some places, less what a shore takes from them."""
    waves = modes.phasors(places, times)
    if around:
        waves *= around.shares(places)[modes.parts.astype(int)].T
    return waves


def afloat(progress: PathSamples, motion: Floats) -> Floats:
    """(N, 6): states, from (N, 5) displacements, pitches and rolls by linear theory."""
    states = np.empty((len(motion), 6))
    states[:, :3], states[:, 3] = motion[:, :3], progress.headings
    states[:, 0:3:2] += progress.places
    states[:, 4:] = _STEEPEST * np.arctan(motion[:, 3:] / _STEEPEST)
    return states


def body_of(scene: Scene, index: int, known: Iterable[Body] = ()) -> Body:
    """Make an object or a buoy. Advice on its shape is given unless a `known` body has that."""
    if index >= len(scene.objects):
        buoy, shape = scene.buoys[index - len(scene.objects)], shape_of(built_in("buoy").design)
        mooring = Straight(buoy.position, 0, 0, 0)
        return Body(body_names(scene)[index], shape, mooring, wave_field(scene), buoy.colour)
    item, wind = scene.objects[index], scene_wind(scene)
    trajectory, model = _trajectory(item), content_of(item).model
    given = {key: getattr(item, key) for key in _MASS_KEYS if getattr(item, key) is not None}
    if isinstance(model, str):
        heading = float(trajectory.at(np.array([scene.time])).headings[0])
        is_to_port = math.sin(math.radians(wind.direction) - heading) < 0
        vessel = built_in(model, item.variant, item.length, item.sails, is_to_port)
        design, paint, has_sails = vessel.scaled_to(item.length), vessel.paint, vessel.has_sails
    else:
        design, paint, has_sails = Design(model, item.forward, item.up), _UNPAINTED, False
    shape = shape_of(replace(design, floats=item.floats, **given))
    is_first = all(other.shape is not shape for other in known)
    if is_first and (not isinstance(model, str) or "center_of_gravity" in given):
        shape.advise()
    name, paint = names_of(scene.objects)[index], item.colour or paint
    sailing_in = wind if has_sails else None
    return Body(
        name, shape, trajectory, wave_field(scene), paint, item.floats, item.wake, sailing_in
    )


def index_of(scene: Scene, name: Any) -> int:
    """Return an object's index, from its name or index. Buoys follow, and go by name."""
    names = names_of(scene.objects)
    if isinstance(name, str) and name in (bodies := body_names(scene)):
        return bodies.index(name)
    is_index = hasattr(name, "__index__") and not isinstance(name, bool)
    if is_index and -len(names) <= operator.index(name) < len(names):
        return operator.index(name) % len(names)
    hint = suggest(str(name), names[:20]) if names else "the scene has no [[objects]]"
    raise SceneError(f"there is no object {name!r}; {hint}")


def check_within_world(scene: Scene) -> None:
    """Refuse a scene in which an object has sailed too far by the scene's time."""
    for name, item in zip(names_of(scene.objects), scene.objects, strict=True):
        if not item.track:  # A track's points are each within the limit.
            _progress(name, _trajectory(item), np.array([scene.time]))


def _progress(name: str, trajectory: Trajectory, times: Floats) -> PathSamples:
    progress = trajectory.at(times)
    check_places([name] * len(times), progress.places, times)
    return progress


def check_places(names: Sequence[str], places: Floats, times: Floats) -> None:
    """Refuse places beyond the limit of positions. Each has a name and a time."""
    if np.abs(places).max(initial=0) > MAX_POSITION_M:
        row = np.abs(places).max(axis=1).argmax()
        raise SceneError(
            f"the object '{names[row]}' has sailed past the limit of {MAX_POSITION_M:,.0f} m by "
            f"the time {times[row]:,.0f} s; set its `start` to a time near that"
        )


def _steering(trajectory: Trajectory, knot: int) -> tuple[float, ...]:
    """Return the heading and the velocity at a knot."""
    progress = trajectory.at(np.array([knot * _KNOT_SECONDS]))
    return (*progress.headings.tolist(), *progress.velocities[0].tolist())


def _trajectory(item: SeaObject) -> Trajectory:
    track = content_of(item).track
    if len(track) > 1:
        return Curve.through(track)
    if track:
        return Straight(track[0].position, 0, track[0].heading or 0, 0)
    return Straight(item.position, item.start, item.heading, item.speed)


def running_trim(shape: Shape, progress: PathSamples) -> Floats:
    """(N, 3): its rise in metres, and its pitch and roll in radians."""
    hull, (east, south) = shape.hull, progress.velocities.T
    ahead = east * np.sin(progress.headings) - south * np.cos(progress.headings)
    froude = ahead / math.sqrt(GRAVITY * hull.length)
    trim, lift, planing = (
        np.interp(froude, _FROUDE_NUMBERS, each) for each in (_TRIM, _LIFT_DRAFTS, _PLANING)
    )
    # The water turns a displacing hull at about half its draft, so it leans outward.
    turning = ahead * progress.turn_rates / GRAVITY
    lever = max(shape.gravity_height + shape.draft / 2, hull.mean_draft / 4)
    outward = -turning * lever / (hull.metacentre - shape.gravity_height)
    heel = outward + planing * (_BANKING * turning - outward)
    return np.column_stack([lift * hull.mean_draft, trim, _MOST_HEEL * np.tanh(heel / _MOST_HEEL)])


def sail_heel(wind: Breeze, progress: PathSamples) -> Floats:
    """Return the roll in radians, away from the wind. A crew reefs before it gets too great."""
    abeam = wind.speed * np.sin(math.radians(wind.direction) - progress.headings)
    heel: Floats = -_MOST_HEEL * abeam * np.abs(abeam) / (abeam**2 + _HALF_HEEL_WIND**2)
    return heel
