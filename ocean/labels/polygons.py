"""A mask as one polygon, which is all that a line of YOLO's can hold."""

import contourpy
import numpy as np
from numpy.typing import NDArray

from ocean.arrays import Floats


def polygon_of(mask: NDArray[np.bool_]) -> Floats:
    """(N, 2): x and y from the picture's corner. Lines of no width join pieces and holes."""
    rows, columns = (np.flatnonzero(mask.any(axis=axis)) for axis in (1, 0))
    padded = np.pad(mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 1)
    lines = contourpy.contour_generator(z=padded, line_type="Separate").lines(0.5)
    polygon, *others = sorted((_corners(np.asarray(line)[:-1]) for line in lines), key=len)[::-1]
    for ring in others:
        gaps = np.abs((polygon @ (1, 1j))[:, None] - ring @ (1, 1j))
        near, start = np.unravel_index(gaps.argmin(), gaps.shape)
        polygon = np.vstack([polygon[: near + 1], ring[start:], ring[: start + 1], polygon[near:]])
    return np.add(polygon, (columns[0] - 0.5, rows[0] - 0.5))


def _corners(ring: Floats) -> Floats:
    arriving, leaving = ring - np.roll(ring, 1, axis=0), np.roll(ring, -1, axis=0) - ring
    corners: Floats = ring[arriving[:, 0] * leaving[:, 1] != arriving[:, 1] * leaving[:, 0]]
    return corners
