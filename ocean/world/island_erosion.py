"""Erosion in NumPy, for what has no GL. shaders/sim/erosion.kernel explains it, and is the same."""

import itertools
import math

import numpy as np

from ocean.arrays import Floats

GRID_SIDE, MOST_STEPS = 448, 160
WORN_SHARE = 0.7  # Of an island's tile. The rest is all under water.
REPOSE = 0.78  # The tangent of 38°, as for broken rock.
CUTTING = 0.0045  # How deep a stream cuts in a step, on a slope of 1, for the root of its flow.
CRUMBLING = 0.006  # The share of a slope's excess over `REPOSE` that slides in a step.
CARRYING = 14.0  # The load that a stream can hold, for its flow times its slope.
SETTLING, MOST_SETTLED = 0.12, 0.008
WIDEST_FLOW = 600.0

_AROUND = [offset for offset in itertools.product((-1, 0, 1), repeat=2) if any(offset)]


def eroded(heights: Floats, amount: float) -> Floats:
    """Return an island's tile, with heights in widths of the tile, worn by that much."""
    side, cells_a_tile = len(heights), GRID_SIDE / WORN_SHARE
    on_tile = ((np.arange(GRID_SIDE) + 0.5) / GRID_SIDE - 0.5) * WORN_SHARE + 0.5
    state = np.zeros((4, GRID_SIDE, GRID_SIDE), np.float32)
    state[0] = unworn = cells_a_tile * _resampled(heights, on_tile)
    for _ in range(round(amount * MOST_STEPS)):
        state = erosion_step(state)
    on_grid = ((np.arange(side) + 0.5) / side - 0.5) / WORN_SHARE + 0.5
    return heights + _resampled(state[0] - unworn, on_grid) / cells_a_tile


def erosion_step(state: Floats) -> Floats:
    """(4, rows, columns): the height, the water, the sediment, and the weights that share them."""
    height, (rows, columns) = state[0], state.shape[1:]
    beyond = np.pad(height, 1, constant_values=np.nan)
    leaving = np.pad(state[1:], ((0, 0), (1, 1), (1, 1)))
    water, load, weights, steepest, slid = np.ones_like(height), *np.zeros_like(state)
    for down, right in _AROUND:
        there = slice(1 + down, 1 + down + rows), slice(1 + right, 1 + right + columns)
        fall = (height - beyond[there]) / math.hypot(down, right)
        drop, rise = np.fmax(fall, 0), np.fmax(-fall, 0)
        flow, sediment, total = leaving[:, *there]
        share = np.minimum(np.square(rise * rise) / np.maximum(total, 1e-12), 1)
        water, load = water + share * flow, load + share * sediment
        weights, steepest = weights + np.square(drop * drop), np.maximum(steepest, drop)
        slid += np.maximum(drop, REPOSE) - np.maximum(rise, REPOSE)
    water, on_land = np.minimum(water, WIDEST_FLOW), CUTTING * height.clip(0, 1)
    room = CARRYING * on_land * water * steepest - load
    cut = on_land * (np.sqrt(water) - 1) * np.minimum(steepest, 1.5)
    worn = np.where(room > 0, np.minimum(cut, room), np.maximum(SETTLING * room, -MOST_SETTLED))
    return np.stack([height - worn - CRUMBLING * slid, water, load + worn, weights])


def _resampled(square: Floats, line: Floats) -> Floats:
    """Return a square array's values at places from 0 to 1 along each side, and 0 beyond."""
    from scipy import ndimage  # It is slow to import, and a picture needs only the constants.

    cells = np.meshgrid(*[line * len(square) - 0.5] * 2, indexing="ij")
    return np.asarray(ndimage.map_coordinates(square, cells, order=1))
