"""Short names for the array types in signatures."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Times = float | Floats  # One for all the points, or one for each.
Complexes = NDArray[np.complexfloating[Any, Any]]
Integers = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Pixels = NDArray[np.uint8]
Size = tuple[int, int]
Box = tuple[int, int, int, int]
"""Whole pixels: a left, a top, a width and a height."""


def smoothstep(low: Floats | float, high: Floats | float, values: Floats) -> Floats:
    """As in GLSL."""
    share: Floats = np.clip((values - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def signed_degrees(degrees: Any) -> Any:
    """Return the same angles, from −180 up to 180."""
    return (degrees + 180) % 360 - 180
