"""Draws each tile of land as a quadtree of patches that morph between their levels.

This is Strugar's CDLOD (2009). Unlike the sea's grid it is fixed in the world, so crags keep
their outline as the camera moves.
"""

import functools
import itertools
import math
from collections import defaultdict

import numpy as np

from ocean.arrays import Bools, Floats, Integers
from ocean.geometry.patch_mesh import PATCH_CELLS, patch_triangles
from ocean.geometry.view import View
from ocean.gpu import Device, Mesh, ResourceOwner
from ocean.gpu.state import OPAQUE
from ocean.memo import weakly
from ocean.render.core.contract import GeometryPass, ShadingModel, UnderwaterCulling
from ocean.render.core.gbuffer import MaterialClass
from ocean.render.terrain.heightmaps import Heightmaps
from ocean.render.terrain.hinterland import Hinterland, is_beyond_tile, outermost_level
from ocean.render.terrain.occlusion import are_hidden

# A coarse mesh reads a blurred height, which takes in a little of the squares beside it. From this
# level on, that is as much as one of them.
_WIDEST_BLUR_LEVEL = 6

# A patch is split within this many of its own widths. With fewer, levels would not meet.
_LEAST_RANGE = 3.5
FINEST_CELL_M = 0.25
_FINEST_LEVELS = (6, 15)  # Whatever the size of the tile.
_STRIDES = (1, 2)  # A small picture takes every other vertex instead.
_AS_APRON = np.array([0, 0, 0, 0, 1])
_QUARTERS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
# A coarse mesh misplaces a shoreline by a cell or so. At a lower dip, that is under a pixel.
_LEAST_SHORE_DIP_SINE = 0.15
# The drawn ground strays from the map's by its ledges, and by the crags that are cut out of it.
_LEDGE_M, DEEPEST_CRAG_M, _CRAG_SHARE = 1.5, 12.0, 0.5
VIEWS_REMEMBERED = 6  # Two cameras, each with its reflection and its data passes.


LAND_MATERIAL = ShadingModel(
    MaterialClass.LAND,
    in_air="terrain/land.frag",
    underwater="terrain/land_underwater.frag",
    normals="terrain/land_normal.frag",
    material="terrain/land_material.frag",
    is_still=True,
)


class MaxHeightPyramid:
    """A pyramid of maxima for each tile. Level n splits a tile into 2ⁿ squares a side."""

    def __init__(self, heights: Floats) -> None:
        """`heights` has the shape (tiles, texels, texels)."""
        self._levels: list[Floats] = []
        while heights.shape[1] > 1:
            heights = _halved(heights)
            if heights.shape[1] == 2**_WIDEST_BLUR_LEVEL:
                heights = _widened(heights)
            is_fine = heights.shape[1] > 2**_WIDEST_BLUR_LEVEL
            self._levels.insert(0, _widened(heights) if is_fine else heights)

    def over(self, level: int, tiles: Integers, squares: Integers) -> Floats:
        """In metres, for squares of shape (N, 2), by their column and row."""
        held = min(level, len(self._levels) - 1)
        columns, rows = squares.T >> (level - held)
        highest: Floats = self._levels[held][tiles, rows, columns]
        return highest


def _halved(heights: Floats) -> Floats:
    rows = np.maximum(heights[:, ::2], heights[:, 1::2])
    return np.maximum(rows[..., ::2], rows[..., 1::2])


def _widened(heights: Floats) -> Floats:
    for _ in range(2):
        padded = np.pad(heights, ((0, 0), (1, 1), (0, 0)), mode="edge")
        heights = np.maximum(np.maximum(padded[:, :-2], padded[:, 2:]), heights).swapaxes(1, 2)
    return heights


class HeightBounds:
    """How low and how high the ground is in any square of a tile's quadtree."""

    def __init__(self, terrain: Heightmaps) -> None:
        heights = terrain.unmoved_heights
        self._depths, self._heights = MaxHeightPyramid(-heights), MaxHeightPyramid(heights)
        self._hinterland = Hinterland(terrain.bathymetry(heights))
        self._summits, self._mainland_count = terrain.summits, terrain.mainland_count

    def over(self, level: int, tiles: Integers, squares: Integers) -> Floats:
        """(2, N), for squares of shape (N, 2), by their column and row."""
        on_tile = max(level, 0), tiles, squares.clip(0, 2 ** max(level, 0) - 1)
        bounds = np.array([-self._depths.over(*on_tile), self._heights.over(*on_tile)])
        are_beyond = is_beyond_tile(level, squares) & (tiles < self._mainland_count)
        if are_beyond.any():
            beyond = self._hinterland.extremes(level, tiles[are_beyond], squares[are_beyond])
            bounds[:, are_beyond] = beyond
        if level < 0:  # Such a square may hold the whole tile, which its probes could miss.
            bounds[1] = np.where(squares.any(axis=1), bounds[1], self._summits[tiles])
        return bounds


class Land(ResourceOwner):
    """The `Drawable` of some `Heightmaps`."""

    shading_model = LAND_MATERIAL

    def __init__(self, device: Device, terrain: Heightmaps) -> None:
        super().__init__(device)
        self._terrain, self._texels = terrain, max(tile.texels for tile in terrain.tiles)
        self._bounds = HeightBounds(terrain)
        self._ground = terrain.bathymetry(terrain.unmoved_heights)
        self._roots = _roots_of(terrain)
        self._lowest = float(terrain.unmoved_heights.min())
        levels = np.ceil(np.log2(terrain.spans / (PATCH_CELLS * FINEST_CELL_M)))
        self._finest_levels = np.clip(levels, *_FINEST_LEVELS)
        meshes = [_facing_up(patch_triangles(stride)) for stride in _STRIDES]
        self._index_ranges = dict(zip(_STRIDES, _ranges_of(meshes), strict=True))
        indices, layout = np.concatenate(meshes), {"node": 4, "apron": 1}
        patches = Mesh(device, "terrain/cdlod.vert", indices=indices, instance_layout=layout)
        self._patches = self._resources.own(patches)
        self._nodes_for = functools.lru_cache(maxsize=VIEWS_REMEMBERED)(weakly(self._choose))

    def distance(self, view: View) -> float:
        return self._terrain.distance(view)

    def draw(self, geometry: GeometryPass) -> None:
        view, quality = geometry.ctx.view, geometry.ctx.quality
        cell_pixels = quality.land_cell_share * quality.cell_pixels
        split_range = view.focal_length / (cell_pixels * PATCH_CELLS)
        stride = _STRIDES[split_range < _LEAST_RANGE]
        split_range = max(split_range * stride, _LEAST_RANGE)
        plain, shores = self._nodes_for(view, split_range, geometry.culling, self._terrain.uplift)
        self._draw("terrain/gbuffer.frag", plain, geometry, split_range, stride)
        if len(shores) or not geometry.ctx.profile.specialises_shaders:
            self._draw("terrain/shore.frag", shores, geometry, split_range, stride)

    def _draw(
        self, fragment: str, nodes: Floats, geometry: GeometryPass, split_range: float, stride: int
    ) -> None:
        view = geometry.ctx.view
        self._patches.set_instances(nodes)
        self._patches.draw(
            geometry.target,
            fragment,
            geometry.closed_solid if self._is_in_the_open(view) else OPAQUE,
            self._index_ranges[stride],
            (geometry.projection, geometry.noise),
            self._terrain.ground(view.origin_xz),
            IS_REFLECTION=geometry.is_reflection,
            split_range=split_range,
            vertex_stride=stride,
        )

    def _ground_under(self, view: View) -> float:
        return -float(self._ground.depths(view.origin_xz[None])[0])

    def _is_in_the_open(self, view: View) -> bool:
        """Whether it can see no underside of the ground."""
        return view.height > self._ground_under(view) + _LEDGE_M + self._terrain.uplift

    def _choose(
        self, view: View, split_range: float, culling: UnderwaterCulling, uplift: float
    ) -> tuple[Floats, Floats]:
        """The patches that the mesh serves, and those on a shore that it is too coarse for.

        Each is a row of (x, z, width) in tiles, the tile's index, and whether it is an apron.
        The nearest come first.
        """
        terrain = self._terrain
        tiles, squares = np.zeros(0, int), np.zeros((0, 2), int)
        nodes, distances, are_shores, columns = [], [], [], []
        for level in range(min(self._roots), int(self._finest_levels.max()) + 1):
            if level in self._roots:
                tiles = np.append(tiles, self._roots[level][:, 0])
                squares = np.vstack([squares, self._roots[level][:, 1:]])
            width, spans = 2.0**-level, terrain.spans[tiles]
            halves = spans * width / 2
            centres = terrain.centres[tiles] + ((squares + 0.5) * width - 0.5) * spans[:, None]
            centres -= view.origin_xz
            bottoms, tops = self._bounds.over(level, tiles, squares)
            tops = tops + uplift
            away = distances_to(centres, halves, view.height - terrain.summits[tiles])
            shown = (tops > -culling.trough) | (away < culling.sight)
            shown &= columns_in_view(view, centres, halves, (self._lowest, tops + halves / 4))
            split = shown & (away < split_range * 2 * halves) & (level < self._finest_levels[tiles])
            whole = shown & ~split
            rows = np.column_stack([squares * width, np.full(len(tiles), width), tiles, 0 * tiles])
            nodes.append(rows[whole])
            distances.append(away[whole])
            floors = np.where(is_beyond_tile(level, squares), 0, bottoms - uplift)
            columns.append(np.column_stack([centres, halves, floors, tops])[whole])
            is_shore = (tops > 0) & (bottoms < 0)
            is_shore &= view.height > _LEAST_SHORE_DIP_SINE * away
            are_shores.append(is_shore[whole] & (width * self._texels > PATCH_CELLS))
            squares = (2 * squares[split, None] + _QUARTERS).reshape(-1, 2)
            tiles = tiles[split].repeat(len(_QUARTERS))
        order = np.argsort(np.concatenate(distances), kind="stable")
        if abs(view.height) > self._ground_under(view):  # Else it is buried.
            order = order[~_are_hidden(np.concatenate(columns), view.height)[order]]
        rows, is_shore = np.concatenate(nodes)[order], np.concatenate(are_shores)[order]
        aprons = rows[is_shore] + _AS_APRON
        return rows[~is_shore], np.vstack([rows[is_shore], aprons])


def _are_hidden(columns: Floats, eye_height: float) -> Bools:
    """Each row has a square's middle, half its width, and its lowest and highest ground."""
    halves, bottoms, tops = columns[:, 2:].T
    floors = bottoms - _LEDGE_M - np.minimum(_CRAG_SHARE * (tops - bottoms), DEEPEST_CRAG_M)
    floors = np.where(floors > 0, floors - eye_height, -np.inf)
    return are_hidden(columns[:, :2], halves, floors, tops + _LEDGE_M - eye_height)


def _roots_of(terrain: Heightmaps) -> dict[int, Integers]:
    """By level, rows of a tile and a square. A mainland has four, which meet at its corner."""
    roots: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for tile, span in enumerate(terrain.spans.tolist()):
        if tile < terrain.mainland_count:
            roots[outermost_level(span)] += [(tile, *square) for square in _QUARTERS - 1]
        else:
            roots[0].append((tile, 0, 0))
    return {level: np.array(rows) for level, rows in roots.items()}


def columns_in_view(
    view: View, centres: Floats, halves: Floats, heights: tuple[Floats | float, Floats]
) -> Bools:
    """Whether any of each upright square column is, between its lowest and highest points."""
    normals, (bottoms, tops) = view.edge_normals, heights
    sideways, upward = normals[:, ::2], normals[:, 1]
    farthest = np.linalg.norm(centres, axis=1) + math.sqrt(2) * halves
    lowest = bottoms - view.height - view.curvature / 2 * farthest**2
    inside = centres @ sideways.T + halves[:, None] * np.abs(sideways).sum(axis=1)
    inside += np.maximum(upward * (tops[:, None] - view.height), upward * lowest[:, None])
    shown: Bools = (inside >= 0).all(axis=1)
    return shown


def _facing_up(indices: Integers) -> Integers:
    return indices.reshape(-1, 3)[:, ::-1].ravel()


def _ranges_of(parts: list[Integers]) -> list[range]:
    """Where each lies once they are joined."""
    ends = itertools.accumulate(map(len, parts), initial=0)
    return [range(start, end) for start, end in itertools.pairwise(ends)]


def distances_to(centres: Floats, halves: Floats, above: Floats | float = 0.0) -> Floats:
    """From the origin to the nearest point of each square column."""
    beside = np.maximum(np.abs(centres) - halves[:, None], 0)
    distances: Floats = np.hypot(np.linalg.norm(beside, axis=1), np.maximum(above, 0))
    return distances
