"""`Cells`: a hull cut into boxes, each of which floats for as much of it as is under water.

Real models are not closed, so the hull is what lies over its bottom and under the level at which
rain would spill from it.
"""

import functools
from typing import NamedTuple

import numpy as np

from ocean.arrays import Floats
from ocean.bodies.height_maps import PlanGrid, highest, lowest, pool_levels
from ocean.bodies.shape import Shape

STATIONS, _ACROSS = 12, 4

_FINE = (8, 8)  # Columns along and across each box.
_HIGHEST_BEAMS = 0.5  # What stands higher is no part of the hull.
_WATERLINE_DRAFTS = 0.2  # One layer reaches this far above and below the waterline.
_LEAST_FREEBOARD_DRAFTS = 0.5


class Cells(NamedTuple):
    """In the object's frame. Arrays are indexed by station from the bow, and then by box."""

    volumes: Floats
    centres: Floats
    sizes: Floats
    stations: Floats
    """The z of each."""

    @property
    def at_rest(self) -> Floats:
        """The volume of each that is under a still sea."""
        wetted: Floats = self.volumes * (0.5 - self.centres[..., 1] / self.sizes[..., 1]).clip(0, 1)
        return wetted


@functools.lru_cache(maxsize=64)
def cells_of(shape: Shape) -> Cells:
    """Cut up a shape's hull."""
    triangles, hull = shape.triangles(), shape.hull
    least = _LEAST_FREEBOARD_DRAFTS * hull.mean_draft
    ceiling = max(_HIGHEST_BEAMS * hull.beam, least)
    triangles = triangles[triangles[..., 1].min(axis=1) < ceiling]
    grid = PlanGrid.around(triangles, (STATIONS * _FINE[0], _ACROSS * _FINE[1]))
    bottoms = np.minimum(lowest(triangles, grid), ceiling)
    if not (bottoms < 0).any():  # It only touches the water, or has only upright faces.
        bottoms[:] = -hull.mean_draft
    tops = pool_levels(np.minimum(highest(triangles, grid), ceiling))
    tops = np.where(bottoms < 0, np.maximum(tops, least), np.maximum(tops, bottoms))
    keel, band = bottoms.min(), _WATERLINE_DRAFTS * min(hull.mean_draft, -bottoms.min())
    deck = max(float(np.quantile(tops[bottoms < 0], 0.9)), least)
    levels = np.array([keel, (keel - band) / 2, -band, band, (band + deck) / 2, deck])
    heights = np.diff(levels[:, None, None].clip(bottoms, tops), axis=0)
    x, z = grid.centres()

    def by_box(values: Floats) -> Floats:
        boxes = values.reshape(len(values), STATIONS, _FINE[0], _ACROSS, _FINE[1]).sum(axis=(2, 4))
        summed: Floats = boxes.transpose(1, 2, 0).reshape(STATIONS, -1)
        return summed

    totals = by_box(heights)
    across, along = (by_box(heights * each) / (totals + 1e-300) for each in (x, z[:, None]))
    ups = np.broadcast_to(np.tile((levels[:-1] + levels[1:]) / 2, _ACROSS), totals.shape)
    sizes = np.empty((*totals.shape, 3))
    sizes[..., ::2], sizes[..., 1] = grid.cell * _FINE[::-1], np.tile(np.diff(levels), _ACROSS)
    centres, stations = np.stack([across, ups, along], axis=-1), z.reshape(STATIONS, -1).mean(1)
    return Cells(totals * grid.cell.prod(), centres, sizes, stations)
