"""`Bodies`: floats a scene's objects, buoys and fixtures."""

import copy
import functools
import itertools
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ocean.bodies.body import Body
from ocean.bodies.convoy import Convoy
from ocean.bodies.looks import Looks
from ocean.bodies.pose import Pose, past_of, state_of
from ocean.bodies.scene_bodies import body_of
from ocean.bodies.state import BodyStates, Floated, GivenMotion, Motion, floated
from ocean.bodies.trajectory import RecordedTrajectory, Straight
from ocean.environment.wind import wind_history
from ocean.memo import weakly
from ocean.scene import Scene
from ocean.scene.places import chart_of, epoch_of
from ocean.waves.sea_states import sea_states
from ocean.world.fixtures import fixtures_of
from ocean.world.state import LocalWater, Moment, local_waves


class _Parting(NamedTuple):
    """The bodies that hold a straight course, and the indices of those that move one by one."""

    convoy: Convoy | None
    loners: list[int]
    rows: list[int]
    """For each body and fixture, its place among the convoy's, the loners and the fixtures."""


class Bodies:
    """All that is in one scene's sea, but for its traffic."""

    def __init__(self, scene: Scene, earlier: "Bodies | None") -> None:
        """Objects that a change of scene leaves alone are taken over from the `earlier` set."""
        sea, wind = sea_states(scene), wind_history(scene)
        setting = sea, wind, scene.time, chart_of(scene), epoch_of(scene)
        self._is_steady = not (sea.is_changing or wind.is_changing)
        self._made_from: list[object] = [(item, setting) for item in (*scene.objects, *scene.buoys)]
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
        fixtures = (Looks(each.shape) for each in self._fixtures)
        self._looks = (*(body.looks for body in self._bodies), *fixtures)
        # A program may ask for the surface, with no poses, between frames that have some.
        self._parting = functools.lru_cache(maxsize=2)(weakly(self._parted))

    def record(self, time: float, poses: Mapping[int, Pose]) -> None:
        """Log the poses that a program gives, for their wakes. A jump back clears a log."""
        for name in [name for name, each in self._recorded.items() if each.is_later_than(time)]:
            del self._recorded[name]
        for index, pose in poses.items():
            name = self._bodies[index].name
            self._recorded[name] = past_of(pose, time) or self._recorded[name]
            self._recorded[name].record(time, state_of(pose))

    def states(
        self, moment: Moment, water: LocalWater | None, poses: Mapping[int, Pose]
    ) -> BodyStates:
        """Float every body that has no given pose."""
        time, around, bodies = moment.time, None, self._bodies
        if bodies and water and moment.has_local_waves:
            places = [
                poses[index].position[None, ::2]
                if index in poses
                else body.progress(np.array([time])).places
                for index, body in enumerate(bodies)
            ]
            around = local_waves(water, moment, np.concatenate(places))
        convoy, loners, rows = self._parting(frozenset(poses))
        motions = {index: Motion(bodies[index], time, around) for index in loners}
        for index, pose in poses.items():
            recorded = copy.copy(self._recorded[bodies[index].name])  # Later poses leave it alone.
            motions[index] = GivenMotion(bodies[index], time, around, pose, recorded)

        def motion_of(index: int) -> Motion | None:
            if index < len(bodies):
                return motions.get(index) or Motion(bodies[index], time, around)
            return None

        parts = [convoy.floated(time, around)] if convoy else []
        looks = list(self._looks)
        for index, motion in motions.items():
            parts.append(motion.floated())
            looks[index] = motion.body.looks_heading(parts[-1].states[0, 3], time)
        parts += [Floated.at_rest(fixture.state_at(time)) for fixture in self._fixtures]
        return floated(tuple(looks), parts, motion_of, rows)

    def _parted(self, posed: frozenset[int]) -> _Parting:
        members = [
            index
            for index, body in enumerate(self._bodies)
            if self._is_steady and isinstance(body.trajectory, Straight) and index not in posed
        ]
        loners = sorted(set(range(len(self._bodies))) - set(members))
        convoy = Convoy([self._bodies[index] for index in members]) if members else None
        order = [*members, *loners, *range(len(self._bodies), len(self._looks))]
        return _Parting(convoy, loners, np.argsort(order).tolist())
