"""`Convoy`: the bodies that hold a straight course, all moved at once.

Their responses, their trim and the shape of their wakes never change, so each is one table.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ocean.bodies.body import Body, afloat, check_places
from ocean.bodies.raos import WET_AGES_S, WET_STATIONS, Raos
from ocean.bodies.seakeeping import felt_waves
from ocean.bodies.state import Floated, headway_of
from ocean.bodies.trajectory import Straight
from ocean.bodies.wake import stretches_of
from ocean.waves.snapshot import LocalWaves

_MOST_TERMS = 2**16  # Bodies times modes in one call. More would leave the processor's cache.


class Convoy:
    """Bodies that are all in one steady sea and wind."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        self._bodies, self._names = bodies, [body.name for body in bodies]
        self._courses = courses = Straight.together([body.trajectory for body in bodies])
        starts = list(zip(bodies, courses.start.tolist(), strict=True))
        moments = [(body, np.array([at])) for body, at in starts]
        self._trims = np.vstack([body.trim(body.progress(at), at) for body, at in moments])
        self._groups = [
            (np.array(members), bodies[members[0]].in_sea(0).modes, self._raos_of(members))
            for members in _sharing_modes(bodies)
        ]
        self._leapers = [
            row for row, (body, at) in enumerate(starts) if body.free_fall.is_at_risk(at)
        ]
        wakes = [body.wake_at(at) for body, at in starts]
        headings = courses.at(courses.start).headings
        self._speeds = np.array(list(map(headway_of, bodies, wakes, headings)))
        self._stretches = stretches_of(wakes)
        self._drift = np.zeros(self._stretches.shape)
        counts = [len(stretches_of([wake])) for wake in wakes]
        self._drift[:, 0:2] = self._drift[:, 8:10] = np.repeat(courses.velocity, counts, axis=0)
        self._starts = np.repeat(courses.start, counts)[:, None]

    def floated(self, time: float, around: LocalWaves | None) -> Floated:
        """Return them at a time."""
        count = len(self._bodies)
        times = np.full(count, time)
        progress = self._courses.at(times)
        check_places(self._names, progress.places, times)
        motion, water = np.empty((count, 5)), np.empty((count, len(WET_AGES_S), WET_STATIONS))
        for members, modes, raos in self._groups:
            waves = felt_waves(modes, progress.places[members], times[members], around)
            motion[members], water[members] = raos.motion(waves), raos.water(waves)
        if around or self._bodies[0].sea.highest.formulas:
            for row, body in enumerate(self._bodies):
                motion[row] += body.on_slopes(body.progress(times[:1]), times[:1], around)[0]
        for row in self._leapers:
            motion[row, 1] += self._bodies[row].free_fall.cut_at(time)
        stretches = self._stretches + (time - self._starts) * self._drift
        return Floated(afloat(progress, motion) + self._trims, water, self._speeds, stretches)

    def _raos_of(self, members: list[int]) -> Raos:
        return Raos.stacked([self._bodies[index].in_sea(0).raos_at(0.0) for index in members])


def _sharing_modes(bodies: Sequence[Body]) -> list[list[int]]:
    by_modes = defaultdict(list)
    for index, body in enumerate(bodies):
        by_modes[body.in_sea(0).modes].append(index)
    return [
        members[first : first + step]
        for modes, members in by_modes.items()
        if (step := max(_MOST_TERMS // (len(modes.omegas) + 1), 1))
        for first in range(0, len(members), step)
    ]
