"""The land stage: draws each island as a quadtree of patches that morph between their levels.

This is Strugar's CDLOD (2009). Unlike the sea's grid it is fixed in the world, so crags keep
their outline as the camera moves.
"""

import functools

import numpy as np

from ocean.arrays import Bools, Floats
from ocean.gpu.device import Device
from ocean.gpu.instances import Instances
from ocean.gpu.shader import Inputs
from ocean.render.grid import PATCH_CELLS
from ocean.render.kinds import Kind
from ocean.render.patch import patch_triangles
from ocean.render.plan import FramePlan
from ocean.render.terrain import RELIEF_TEXELS, Terrain
from ocean.render.view import View

_FINEST_PATCH = PATCH_CELLS / RELIEF_TEXELS  # tiles
# A patch is split within this many of its own widths. With fewer, levels would not meet.
_LEAST_RANGE = 3.5
_QUARTERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
_COAST_TILES = 0.45  # From an island's middle. Beyond this it is all under water.
# Of the sea's cells, since a skyline shows every corner.
_STILL_CELL_SHARE, _MOVING_CELL_SHARE = 0.45, 0.75


class LandStage:
    """Draws a `Terrain`."""

    kind = Kind.LAND
    shader = "land/land.frag"

    def __init__(self, device: Device, terrain: Terrain) -> None:
        self._terrain = terrain
        self._indices = patch_triangles()
        self._patches = Instances(device, "land/land.vert", "4f", "node", indices=self._indices)
        # One view is the camera's, and the other its reflection's.
        self._nodes_for = functools.lru_cache(maxsize=2)(self._choose)

    def distance(self, plan: FramePlan) -> float:
        """None of the land is nearer to the camera than this."""
        terrain, view = self._terrain, plan.view
        above = view.height - terrain.tops
        return float(_distances(terrain.centres - view.ground, terrain.spans / 2, above).min())

    def update(self, plan: FramePlan, sees_seabed: bool) -> Inputs:
        """Choose the patches. Gives inputs for the drawing."""
        view, quality = plan.view, plan.quality
        share = _STILL_CELL_SHARE if len(quality.samples) > 1 else _MOVING_CELL_SHARE
        cell_pixels = share * quality.cell_pixels
        split_range = max(view.focal_length / (cell_pixels * PATCH_CELLS), _LEAST_RANGE)
        self._patches.fill(
            self._nodes_for(view, split_range, sees_seabed or self._terrain.is_shaken)
        )
        return {"split_range": split_range}

    def draw(self, inputs: Inputs) -> None:
        """Record the land in the bound `surface` target."""
        self._patches.draw("land/hit.frag", inputs, vertices=self._indices.size)

    def release(self) -> None:
        """Free the GL objects."""
        self._patches.release()

    def _choose(self, view: View, split_range: float, sees_seabed: bool) -> Floats:
        """Rows of (x, z, width) in tiles and the island, nearest first."""
        terrain = self._terrain
        islands = np.arange(len(terrain.centres))
        corners, width = np.zeros((len(islands), 2)), 1.0
        nodes, distances = [np.zeros((0, 4))], [np.zeros(0)]
        while len(islands):
            halves = terrain.spans[islands] * width / 2
            from_middle = corners + width / 2 - 0.5
            centres = terrain.centres[islands] + from_middle * terrain.spans[islands, None]
            centres -= view.ground
            away = _distances(centres, halves, view.height - terrain.summits[islands])
            shown = self._in_view(view, centres, halves, terrain.tops[islands])
            if not sees_seabed:
                shown &= _distances(from_middle, np.full(len(islands), width / 2)) < _COAST_TILES
            split = shown & (away < split_range * 2 * halves) & (width > _FINEST_PATCH)
            whole = shown & ~split
            nodes.append(np.column_stack([corners, np.full(len(islands), width), islands])[whole])
            distances.append(away[whole])
            width /= 2
            corners = (corners[split, None] + _QUARTERS * width).reshape(-1, 2)
            islands = islands[split].repeat(len(_QUARTERS))
        return np.concatenate(nodes)[np.argsort(np.concatenate(distances), kind="stable")]

    def _in_view(self, view: View, centres: Floats, halves: Floats, summits: Floats) -> Bools:
        normals = view.edge_normals()
        sideways, upward = normals[:, ::2], normals[:, 1]
        lowest = -self._terrain.seabed_depth - view.height
        inside = centres @ sideways.T + halves[:, None] * np.abs(sideways).sum(axis=1)
        inside += np.maximum(upward * (summits[:, None] - view.height), upward * lowest)
        shown: Bools = (inside >= 0).all(axis=1)
        return shown


def _distances(centres: Floats, halves: Floats, above: Floats | float = 0.0) -> Floats:
    """From the origin to the nearest point of each square column."""
    beside = np.maximum(np.abs(centres) - halves[:, None], 0)
    distances: Floats = np.hypot(np.linalg.norm(beside, axis=1), np.maximum(above, 0))
    return distances
