"""`Bodies`: floats all that is in a scene's sea."""

import copy
import functools
import itertools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats, Integers
from ocean.bodies.body import Body, body_of
from ocean.bodies.convoy import Convoy
from ocean.bodies.pose import Pose, rotation, state_of
from ocean.bodies.raos import WET_AGES_S, WET_STATIONS
from ocean.bodies.state import BodyStates, BodyTable, GivenMotion, Motion
from ocean.bodies.trajectory import RecordedTrajectory, Straight, Trajectory
from ocean.bodies.wake import stretches_of
from ocean.environment.wind import scene_wind
from ocean.memo import remember_last
from ocean.scene import Scene
from ocean.waves.field import wave_field
from ocean.waves.snapshot import LocalWaves
from ocean.world.fixtures import fixtures_of
from ocean.world.state import LocalWater, Moment, local_waves

_RUN_OFF_M = 0.04 * WET_AGES_S[:, None]  # Water runs down a hull at 4 cm/s.
_WET_STEPS_S = np.diff(WET_AGES_S)[:, None]
_UNPAINTED = (1.0, 1.0, 1.0)


class _Parting(NamedTuple):
    """The bodies that hold a straight course, and the indices of those that move one by one."""

    convoy: Convoy | None
    members: Integers
    loners: list[int]


class Bodies:
    """The objects, the buoys and the fixtures of one scene."""

    def __init__(self, scene: Scene, earlier: "Bodies | None") -> None:
        """Objects that a change of scene leaves alone are taken over from the `earlier` set."""
        sea = wave_field(scene), scene_wind(scene), scene.time
        self._made_from: list[object] = [(item, sea) for item in (*scene.objects, *scene.buoys)]
        self._bodies: list[Body] = []
        self._fixtures = fixtures_of(scene)
        self._recorded: dict[str, RecordedTrajectory] = (
            earlier._recorded if earlier else defaultdict(RecordedTrajectory)
        )
        keys, old = (earlier._made_from, earlier._bodies) if earlier else ([], [])
        for index, wanted in enumerate(self._made_from):
            is_kept = index < len(scene.objects) and keys[index : index + 1] == [wanted]
            known = itertools.chain(self._bodies, old)
            self._bodies.append(old[index] if is_kept else body_of(scene, index, known))
        paints = [body.paint for body in self._bodies] + [_UNPAINTED] * len(self._fixtures)
        shapes = [body.shape for body in self._bodies] + [each.shape for each in self._fixtures]
        self._table = BodyTable(shapes, paints)
        self._wake_keys = np.array([min(body.wake, 1) for body in self._bodies])
        # A program may ask for the surface, with no poses, between frames that have some.
        self._parting = functools.lru_cache(maxsize=2)(self._parted)

    def record(self, time: float, poses: Mapping[int, Pose]) -> None:
        """Log the poses that a program gives, for their wakes. A jump back clears a log."""
        for name in [name for name, each in self._recorded.items() if each.is_later_than(time)]:
            del self._recorded[name]
        for index, pose in poses.items():
            self._recorded[self._bodies[index].name].record(time, state_of(pose))

    def states(
        self,
        moment: Moment,
        water: LocalWater | None,
        poses: Mapping[int, Pose],
        trajectories: Mapping[int, Trajectory],
    ) -> BodyStates:
        """Float every body that has no given pose."""
        time, around, bodies = moment.time, None, list(self._bodies)
        for index, trajectory in trajectories.items():
            bodies[index] = _steered(bodies[index], trajectory)
        if bodies and water and moment.has_local_waves:
            places = [body.progress(np.array([time])).places for body in bodies]
            around = local_waves(water, moment, np.concatenate(places))
        parting = self._parting(frozenset((*poses, *trajectories)))
        motions = {index: Motion(bodies[index], time, around) for index in parting.loners}
        for index, pose in poses.items():
            recorded = copy.copy(self._recorded[bodies[index].name])  # Later poses leave it alone.
            motions[index] = GivenMotion(bodies[index], time, around, pose, recorded)

        def motion_of(index: int) -> Motion | None:
            index %= len(self._table.shapes)
            if index < len(bodies):
                return motions.get(index) or Motion(bodies[index], time, around)
            return None

        states, wetting, speeds, stretches = self._moved(time, around, parting, motions)
        speeds[: len(bodies)] *= self._wake_keys
        return BodyStates(
            self._table,
            positions=states[:, :3],
            axes=rotation(states[:, 3:]).swapaxes(1, 2),
            wet_heights=(wetting - _RUN_OFF_M).max(axis=1),
            water_heights=wetting[:, 0],
            surges=(wetting[:, :-1] - wetting[:, 1:]) / _WET_STEPS_S,
            speeds=speeds,
            stretches=stretches,
            motion_of=motion_of,
        )

    def _parted(self, steered: frozenset[int]) -> _Parting:
        are_steady = [
            isinstance(body.trajectory, Straight) and index not in steered
            for index, body in enumerate(self._bodies)
        ]
        members = list(itertools.compress(self._bodies, are_steady))
        loners = [index for index, is_steady in enumerate(are_steady) if not is_steady]
        return _Parting(Convoy(members) if members else None, np.flatnonzero(are_steady), loners)

    def _moved(
        self,
        time: float,
        around: LocalWaves | None,
        parting: _Parting,
        motions: Mapping[int, Motion],
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """Return the states, the water up the hulls, the speeds and the wakes' stretches."""
        count, stretches = len(self._table.shapes), []
        states, speeds = np.empty((count, 6)), np.zeros(count)
        wetting = np.zeros((count, len(WET_AGES_S), WET_STATIONS))
        if convoy := parting.convoy:
            rows = parting.members
            states[rows], wetting[rows] = convoy.states_and_water(time, around)
            speeds[rows] = convoy.speeds
            stretches.append(convoy.stretches(time))
        wakes = []
        for index, motion in motions.items():
            if isinstance(motion, GivenMotion):
                states[index] = state_of(motion.given)
                wetting[index] = motion.body.water_beside(states[index], time, around)
            else:
                states[index], wetting[index] = motion.body.state_and_water(time, around)
            wakes.append(wake := motion.wake(0))
            speeds[index] = wake.headway(states[index, 3]) if wake else 0.0
        for index, fixture in enumerate(self._fixtures, len(self._bodies)):
            states[index] = fixture.state_at(time)
        return states, wetting, speeds, np.concatenate([*stretches, stretches_of(wakes)])


@remember_last
def _steered(body: Body, trajectory: Trajectory) -> Body:
    return replace(body, trajectory=trajectory)
