"""The lights that a vessel or a buoy shows at night, after the collision regulations."""

import functools
import math
from typing import NamedTuple

import numpy as np

from ocean.bodies.lamp_plan import SHIP_M, LampPlan
from ocean.bodies.looks import Lights, Looks
from ocean.bodies.models.buoy import LANTERN
from ocean.bodies.shape import Shape

_WHITE, _DECK = (1.2, 0.98, 0.68), (1.5, 0.92, 0.35)
_RED, _GREEN, _YELLOW = (4.4, 0.08, 0.04), (0.02, 1.35, 0.3), (1.8, 0.85, 0.05)
# By a vessel's length in metres, the candelas of its masthead lights and of the others. They carry
# 2 to 6 and 2 to 3 nautical miles.
_LENGTHS, _MASTHEAD_CANDELAS, _SIDE_CANDELAS = (12, 20, 50), (12, 52, 94), (4.3, 4.3, 12)
_DECK_LIGHTS, _DECK_CANDELAS, _DECK_LAMP_M = 4, 25.0, 2.5
_BUOY_CANDELAS = 12.0
_OCCULTING_S = (4.0, 3.0)  # A buoy's period, and how long it is lit in each.


class Lamp(NamedTuple):
    """A lamp that shines over an arc, in degrees, centred on a bearing from the bow."""

    place: tuple[float, ...]
    colour: tuple[float, ...]
    candelas: float
    bearing: float = 0.0
    arc: float = 360.0
    rhythm: tuple[float, float] | None = None

    def is_lit(self, time: float) -> bool:
        """At that moment of its rhythm."""
        return not self.rhythm or time % self.rhythm[0] < self.rhythm[1]


def lamps_of(looks: Looks) -> tuple[Lamp, ...]:
    """Return the lamps that a body shows."""
    if looks.lights is Lights.BUOY:
        return _buoy_lamps(looks.paint)
    return () if looks.lights is Lights.NONE else _lamps(looks.shape, looks.lights)


def _buoy_lamps(paint: tuple[float, ...]) -> tuple[Lamp, ...]:
    """A red or a green buoy shows its own colour, and any other yellow."""
    red, green, blue = paint
    colour = _RED if red > 3 * (green + blue) else _GREEN if green > red + blue else _YELLOW
    return (Lamp(LANTERN, colour, _BUOY_CANDELAS, rhythm=_OCCULTING_S),)


@functools.lru_cache(maxsize=1024)
def _lamps(shape: Shape, lights: Lights) -> tuple[Lamp, ...]:
    """At a berth only a ship's decks are lit. Under sail there is no masthead light."""
    length, plan = float(shape.extents[2]), LampPlan(shape)
    bright, dim = (
        float(np.interp(length, _LENGTHS, each)) for each in (_MASTHEAD_CANDELAS, _SIDE_CANDELAS)
    )
    is_ship = length >= SHIP_M
    lamps = _deck_lamps(plan, length) if is_ship else []
    if lights is Lights.AT_A_BERTH:
        return tuple(lamps)
    if lights is Lights.AT_ANCHOR:
        anchor_lights = (plan.mastheads[0], plan.stern) if is_ship else plan.mastheads
        return (*lamps, *(Lamp(place, _WHITE, dim) for place in anchor_lights))
    if lights is Lights.UNDER_POWER:
        lamps += [Lamp(place, _WHITE, bright, 0, 225) for place in plan.mastheads]
    for side, colour in ((-1, _RED), (1, _GREEN)):
        lamps.append(Lamp(plan.sidelight(side), colour, dim, 56.25 * side, 112.5))
    return (*lamps, Lamp(plan.stern, _WHITE, dim, 180, 135))


def _deck_lamps(plan: LampPlan, length: float) -> list[Lamp]:
    stations = np.linspace(-0.3, 0.44, _DECK_LIGHTS) * length
    edges = [plan.on_the_side(z, side) for z in stations for side in (-1, 1)]
    return [
        Lamp((x + math.copysign(_DECK_LAMP_M, x), y, z), _DECK, _DECK_CANDELAS) for x, y, z in edges
    ]
