"""`Afloat`: all that a picture needs to know of one body at one time."""

from dataclasses import dataclass

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.body import WET_AGES_S, Body
from ocean.bodies.course import Course
from ocean.bodies.pose import rotation
from ocean.bodies.shape import Shape
from ocean.bodies.wake import Wake
from ocean.waves.surroundings import Surroundings

_RUN_OFF_M_S = 0.04


@dataclass(frozen=True)
class Afloat:
    """Lists along the hull have four stations, from the stern to the bow."""

    shape: Shape
    paint: tuple[float, ...]
    position: Floats
    axes: Floats
    """Its rows are the body's right, up and back."""
    wet_heights: Floats
    """How far up the hull the water has just been."""
    speed: float
    """Through the water, times the `wake` key."""
    stirring: float
    """How fast the water moves up and down the hull, in m/s."""
    wake: Wake | None

    @property
    def centre(self) -> Floats:
        """Of the sphere that holds it."""
        centre: Floats = self.position + self.shape.centre @ self.axes
        return centre

    @staticmethod
    def of(body: Body, time: float, around: Surroundings | None) -> "Afloat":
        """On its own course, as the waves move it."""
        state, water = body.afloat_at(time, around)
        return Afloat.placed(body, time, state, body.course, water)

    @staticmethod
    def placed(
        body: Body, time: float, state: Floats, course: Course, water: Floats | None = None
    ) -> "Afloat":
        """At a state that it reached by that course. `water` is as `Body.afloat_at` gives it."""
        water = np.zeros((len(WET_AGES_S), 4)) if water is None else water
        wet_heights = (water - _RUN_OFF_M_S * WET_AGES_S[:, None]).max(axis=0)
        rates = np.diff(water, axis=0) / np.diff(WET_AGES_S)[:, None]
        speed = float(course.at(np.array([time])).speeds[0]) * min(body.wake, 1)
        wake = Wake.of(course, time, body.shape.hull, body.wake)
        axes, stirring = rotation(state[3:]).T, float(np.sqrt(np.mean(rates**2)))
        return Afloat(body.shape, body.paint, state[:3], axes, wet_heights, speed, stirring, wake)
