"""The Beaufort scale's winds and seas."""

import math

import numpy as np

from ocean.scene.layers import BeaufortLayer, JonswapLayer

# The WMO's probable heights in metres, from force 0.
_HEIGHTS = (0, 0.1, 0.2, 0.6, 1, 2, 3, 4, 5.5, 7, 9, 11.5, 14)
_PERIOD_PER_ROOT_HEIGHT = 3.7  # s/√m. The peak waves are then 21 heights long, as in a young sea.
_SHORTEST_PERIOD_S = 0.5


def wind_speed(layer: BeaufortLayer) -> float:
    """In m/s, 10 m above the water."""
    return 0.836 * math.pow(layer.force, 1.5)


def sea_state(layer: BeaufortLayer) -> JonswapLayer:
    """The same waves as a forecast would give them."""
    height = float(np.interp(layer.force, range(len(_HEIGHTS)), _HEIGHTS))
    period = max(_PERIOD_PER_ROOT_HEIGHT * math.sqrt(height), _SHORTEST_PERIOD_S)
    keys = layer.model_dump(include={"direction", "choppiness"})
    return JonswapLayer(model="jonswap", hs=height, tp=period, **keys)
