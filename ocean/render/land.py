"""The land stage: draws each island as a quadtree of patches that morph between their levels.

This is Strugar's CDLOD (2009). Unlike the sea's grid it is fixed in the world, so crags keep
their outline as the camera moves.
"""

import functools
import itertools

import numpy as np

from ocean.arrays import Bools, Floats, Integers
from ocean.gpu.device import Device
from ocean.gpu.instances import Instances
from ocean.gpu.shader import Inputs
from ocean.render.ceilings import FINEST_LEVEL, Ceilings
from ocean.render.grid import PATCH_CELLS
from ocean.render.kinds import Kind
from ocean.render.patch import patch_triangles
from ocean.render.plan import FramePlan
from ocean.render.solids import Immersion
from ocean.render.terrain import Terrain
from ocean.render.view import View

# A patch is split within this many of its own widths. With fewer, levels would not meet.
_LEAST_RANGE = 3.5
_STRIDES = (1, 2)  # A small picture takes every other vertex instead.
_QUARTERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
# Of the sea's cells, since a skyline shows every corner.
_STILL_CELL_SHARE, _MOVING_CELL_SHARE = 0.45, 0.75


class LandStage:
    """Draws a `Terrain`."""

    kind = Kind.LAND
    shader = "land/land.frag"

    def __init__(self, device: Device, terrain: Terrain) -> None:
        self._terrain = terrain
        self._ceilings = Ceilings(terrain.read().heights)
        meshes = [patch_triangles(stride).ravel() for stride in _STRIDES]
        self._index_ranges = dict(zip(_STRIDES, _ranges_of(meshes), strict=True))
        indices = np.concatenate(meshes)
        self._patches = Instances(device, "land/land.vert", "4f", "node", indices=indices)
        # One view is the camera's, and the other its reflection's.
        self._nodes_for = functools.lru_cache(maxsize=2)(self._choose)

    def distance(self, plan: FramePlan) -> float:
        """None of the land is nearer to the camera than this."""
        terrain, view = self._terrain, plan.view
        above = view.height - terrain.summits - terrain.uplift
        return float(_distances(terrain.centres - view.ground, terrain.spans / 2, above).min())

    def update(self, plan: FramePlan, immersion: Immersion) -> Inputs:
        """Choose the patches. Gives inputs for the drawing."""
        view, quality = plan.view, plan.quality
        share = _STILL_CELL_SHARE if len(quality.samples) > 1 else _MOVING_CELL_SHARE
        cell_pixels = share * quality.cell_pixels
        split_range = view.focal_length / (cell_pixels * PATCH_CELLS)
        stride = _STRIDES[split_range < _LEAST_RANGE]
        split_range = max(split_range * stride, _LEAST_RANGE)
        self._patches.fill(self._nodes_for(view, split_range, immersion, self._terrain.uplift))
        return {"split_range": split_range, "vertex_stride": stride}

    def draw(self, inputs: Inputs) -> None:
        """Record the land in the bound `surface` target."""
        indices = self._index_ranges[inputs["vertex_stride"]]
        self._patches.draw("land/hit.frag", inputs, len(indices), first=indices.start)

    def release(self) -> None:
        """Free the GL objects."""
        self._patches.release()

    def _choose(
        self, view: View, split_range: float, immersion: Immersion, uplift: float
    ) -> Floats:
        """Rows of (x, z, width) in tiles and the island, nearest first."""
        terrain = self._terrain
        islands = np.arange(len(terrain.centres))
        squares = np.zeros((len(islands), 2), int)
        nodes, distances = [], []
        for level in range(FINEST_LEVEL + 1):
            width, spans = 2.0**-level, terrain.spans[islands]
            halves = spans * width / 2
            centres = terrain.centres[islands] + ((squares + 0.5) * width - 0.5) * spans[:, None]
            centres -= view.ground
            tops = self._ceilings.over(level, islands, squares) + uplift
            away = _distances(centres, halves, view.height - terrain.summits[islands])
            shown = (tops > -immersion.trough) | (away < immersion.sight)
            shown &= self._in_view(view, centres, halves, tops)
            split = shown & (away < split_range * 2 * halves) & (level < FINEST_LEVEL)
            whole = shown & ~split
            rows = np.column_stack([squares * width, np.full(len(islands), width), islands])
            nodes.append(rows[whole])
            distances.append(away[whole])
            squares = (2 * squares[split, None] + _QUARTERS).reshape(-1, 2)
            islands = islands[split].repeat(len(_QUARTERS))
        return np.concatenate(nodes)[np.argsort(np.concatenate(distances), kind="stable")]

    def _in_view(self, view: View, centres: Floats, halves: Floats, tops: Floats) -> Bools:
        normals = view.edge_normals()
        sideways, upward = normals[:, ::2], normals[:, 1]
        lowest = -self._terrain.seabed_depth - view.height
        inside = centres @ sideways.T + halves[:, None] * np.abs(sideways).sum(axis=1)
        inside += np.maximum(upward * (tops[:, None] - view.height), upward * lowest)
        shown: Bools = (inside >= 0).all(axis=1)
        return shown


def _ranges_of(parts: list[Integers]) -> list[range]:
    """Where each lies once they are joined."""
    ends = itertools.accumulate(map(len, parts), initial=0)
    return [range(start, end) for start, end in itertools.pairwise(ends)]


def _distances(centres: Floats, halves: Floats, above: Floats | float = 0.0) -> Floats:
    """From the origin to the nearest point of each square column."""
    beside = np.maximum(np.abs(centres) - halves[:, None], 0)
    distances: Floats = np.hypot(np.linalg.norm(beside, axis=1), np.maximum(above, 0))
    return distances
