"""`Body`: one object on its trajectory through the waves. Its pose is a function of time alone."""

import functools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ocean.arrays import Complexes, Floats, Integers
from ocean.bodies.attitudes import Attitudes
from ocean.bodies.free_fall import FASTEST_FALL, FreeFall
from ocean.bodies.looks import Looks
from ocean.bodies.pose import Pose, pose_through, rate_offsets
from ocean.bodies.raos import STATION_LENGTHS
from ocean.bodies.seakeeping import Seakeeping, felt_waves
from ocean.bodies.shape import Shape
from ocean.bodies.trajectory import PathSamples, Trajectory
from ocean.bodies.trim import running_trim, sail_heel
from ocean.bodies.wake import Wake
from ocean.environment.wind import WindHistory
from ocean.errors import SceneError
from ocean.memo import weakly
from ocean.scene.fields import MAX_POSITION_M
from ocean.waves.field import WaveField
from ocean.waves.sea_states import SeaStates
from ocean.waves.snapshot import LocalWaves

_TACKING_SINE = 0.1  # Sails cross only this far past the wind, so a boat that runs keeps them.
_CHUNK_TIMES = 48
_STEEPEST = math.radians(60)  # Linear theory knows no limit, so large angles are eased toward this.
# Places on the waterplane, in its half-length and half-beam, where other waves are felt.
_PROBES = np.array([(ahead, aside) for ahead in (-0.7, 0, 0.7) for aside in (-0.6, 0.6)])

_Felt = list[tuple[Seakeeping, Integers, Floats, Complexes]]
"""For each of a sea's knots: the hull in it, the times that it matters at, its weights, and its
waves."""


@dataclass(eq=False)
class Body:
    """A state is a position, and then a heading, a pitch and a roll in radians."""

    looks: Looks
    trajectory: Trajectory
    sea: SeaStates
    wind: WindHistory
    floats: bool = True
    wake: float = 1.0
    has_sails: bool = False
    attitudes: Attitudes | None = None
    other_tack: Callable[[], Shape] | None = None
    """Gives its shape with the sails on the other side."""
    is_wind_to_port: bool = False
    """The side that its own `looks` have the wind on."""

    def __post_init__(self) -> None:
        self.name, self.shape = self.looks.name, self.looks.shape
        self.current = np.array(self.sea.highest.current)
        sea, hull = self.sea, (self.shape, self.floats, self.trajectory)
        self.in_sea = functools.lru_cache(maxsize=3)(lambda knot: Seakeeping(sea.knot(knot), *hull))
        """Gives its `Seakeeping` at one of the sea's knots."""
        self.free_fall = FreeFall(
            weakly(self._linear_heights), weakly(self._may_leap), 2 * sea.highest.vertical_reach
        )

    def looks_at(self, time: float) -> Looks:
        """Return how it is drawn at a time."""
        return self.looks

    def looks_heading(self, heading: float, time: float) -> Looks:
        """Return its looks at a heading in radians, with any sails on the side that is downwind."""
        if not self.other_tack:
            return self.looks
        to_starboard = math.sin(math.radians(self.wind.at(time).direction) - heading)
        if to_starboard * (1 if self.is_wind_to_port else -1) > _TACKING_SINE:
            return self.looks._replace(shape=self.other_tack())
        return self.looks

    def states(self, times: Floats, around: LocalWaves | None = None) -> Floats:
        """(N, 6). With nothing `around` it, it is on the open sea."""
        progress = self.progress(times)
        return self._states(progress, times, self._felt(progress.places, times, around), around)

    def still_states(self, times: Floats) -> Floats:
        """(N, 6): as on a sea with no waves."""
        progress = self.progress(times)
        return afloat(progress, np.zeros((len(times), 5))) + self.trim(progress, times)

    def progress(self, times: Floats) -> PathSamples:
        """Where it would be on a still sea."""
        progress = self.trajectory.at(times)
        check_places([self.name] * len(times), progress.places, times)
        return progress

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
        felt = self._felt(progress.places, times, around)
        water = [weight * hull.raos_at(time).water(waves)[0] for hull, _, weight, waves in felt]
        return self._states(progress, times, felt, around)[0], np.sum(water, axis=0)

    def water_beside(self, state: Floats, time: float, around: LocalWaves | None) -> Floats:
        """Return the water's height up the hull at each station, in a state that was given."""
        heading, pitch = state[3:5]
        ahead = STATION_LENGTHS * self.shape.hull.length
        places = state[0:3:2] + np.outer(ahead, (math.sin(heading), -math.cos(heading)))
        heights: Floats = -state[1] - ahead * math.sin(pitch)
        for hull, _, weights, waves in self._felt(places, np.full(len(places), time), around):
            heights += weights * (waves @ hull.modes.amplitudes).real
        return heights

    def wake_at(self, time: float, trajectory: Trajectory | None = None) -> Wake | None:
        """Return its wake, on its own trajectory or another. None where it leaves none."""
        path = trajectory or self.trajectory
        return Wake.of(path, time, self.shape.hull, self.wake, self.current)

    def trim(self, progress: PathSamples, times: Floats) -> Floats:
        """(N, 6): what speed, sails and the current add to a state."""
        trim = np.zeros((len(times), 6))
        if self.floats:
            trim[:, [1, 4, 5]] = running_trim(self.shape, progress, self.current)
        if self.floats and self.has_sails:
            trim[:, 5] += self._sail_share(progress) * sail_heel(
                self.wind.velocities(times), progress
            )
        return trim

    def _sail_share(self, progress: PathSamples) -> Floats | float:
        return 1.0

    def _felt(self, places: Floats, times: Floats, around: LocalWaves | None) -> _Felt:
        felt = []
        for knot, rows, weights in self.sea.blends(times):
            waves = felt_waves((hull := self.in_sea(knot)).modes, places[rows], times[rows], around)
            felt.append((hull, rows, weights, waves))
        return felt

    def _states(
        self, progress: PathSamples, times: Floats, felt: _Felt, around: LocalWaves | None
    ) -> Floats:
        states = self._linear_states(progress, times, felt, around)
        states[:, 1] += [self.free_fall.cut_at(time) for time in times.tolist()]
        return self.attitudes.over(states, progress.places, times) if self.attitudes else states

    def _linear_heights(self, times: Floats) -> Floats:
        progress = self.trajectory.at(times)
        felt = self._felt(progress.places, times, None)
        return self._linear_states(progress, times, felt, None)[:, 1]

    def _may_leap(self, time: float) -> bool:
        """Whether the waves could draw it down too fast. A formula obeys no gravity itself."""
        falls = (self.in_sea(knot).raos_at(time).hardest_fall for _, knot in self.sea.blend(time))
        return not self.sea.highest.formulas and max(falls) > FASTEST_FALL

    def _linear_states(
        self, progress: PathSamples, times: Floats, felt: _Felt, around: LocalWaves | None
    ) -> Floats:
        motion = self.on_slopes(progress, times, around)
        for hull, rows, weights, waves in felt if self.floats else ():
            motion[rows] += weights[:, None] * hull.motion(times[rows], waves)
        return afloat(progress, motion) + self.trim(progress, times)

    def on_slopes(self, progress: PathSamples, times: Floats, around: LocalWaves | None) -> Floats:
        """Return the motion from formulas, ripples and surf, by a plane that is fitted to them."""
        motion, hull, field = np.zeros((len(times), 5)), self.shape.hull, self.sea.highest
        if not (self.floats and (field.formulas or around)):
            return motion
        probes = _PROBES * (hull.length / 2, hull.beam / 2)
        for row, (place, heading) in enumerate(
            zip(progress.places, progress.headings, strict=True)
        ):
            sine, cosine = math.sin(heading), math.cos(heading)
            rest = place + probes @ np.array([[sine, -cosine], [cosine, sine]])
            heights = other_heights(field, rest, float(times[row]), around)
            rising = heights @ probes / np.sum(probes**2, axis=0)
            motion[row, [1, 3, 4]] = heights.mean(), rising[0], -rising[1]
        return motion


def other_heights(field: WaveField, rest: Floats, time: float, around: LocalWaves | None) -> Floats:
    """Return the height of all that is no mode: formulas, ripples and surf."""
    heights = around.heights(rest, time) if around else np.zeros(len(rest))
    for index, formula in enumerate(field.formulas):
        share = around.shares(rest)[index] if around else 1.0
        heights = heights + share * formula.displacement(field.upstream(rest, time), time)[:, 1]
    return heights


def afloat(progress: PathSamples, motion: Floats) -> Floats:
    """(N, 6): states, from (N, 5) displacements, pitches and rolls by linear theory."""
    states = np.empty((len(motion), 6))
    states[:, :3], states[:, 3] = motion[:, :3], progress.headings
    states[:, 0:3:2] += progress.places
    states[:, 4:] = _STEEPEST * np.arctan(motion[:, 3:] / _STEEPEST)
    return states


def check_places(names: Sequence[str], places: Floats, times: Floats) -> None:
    """Refuse places beyond the limit of positions. Each has a name and a time."""
    if np.abs(places).max(initial=0) > MAX_POSITION_M:
        row = np.abs(places).max(axis=1).argmax()
        raise SceneError(
            f"the object '{names[row]}' has sailed past the limit of {MAX_POSITION_M:,.0f} m by "
            f"the time {times[row]:,.0f} s; set its `start` to a time near that"
        )
