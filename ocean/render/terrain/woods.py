"""Draws the trees, a square block of them at a time. Further off, the ground shows their canopy."""

import functools

import numpy as np

from ocean.arrays import Floats
from ocean.geometry.view import View
from ocean.gpu import Device, Mesh, ResourceOwner
from ocean.gpu.state import OPAQUE
from ocean.memo import weakly
from ocean.render.core.contract import GeometryPass
from ocean.render.terrain.cdlod import (
    LAND_MATERIAL,
    VIEWS_REMEMBERED,
    HeightBounds,
    columns_in_view,
    distances_to,
)
from ocean.render.terrain.heightmaps import Heightmaps
from ocean.render.terrain.hinterland import is_beyond_tile

BLOCK_TREES = 8  # Along a side.
TREE_SPACING_M = 6.5
TALLEST_TREE_M = 16.0
BOUGHS = 14  # A near tree has a crown, a trunk, and this many boughs.
LOWEST_WOODS_M = 3.8
TREE_LINE_M = 900.0
HIGHEST_WOODS = 0.75  # Of the summit's height.
LEAST_BARE_SUMMIT_M = 110.0  # A lower hill is wooded as the foot of one this high would be.

_BLOCK_M = BLOCK_TREES * TREE_SPACING_M
_MOST_REACH_BLOCKS = 80
_PATTERN_BLOCKS = 4096  # The same trees come again after this many blocks.
_QUAD = np.array([0, 1, 2, 2, 1, 3])


class Woods(ResourceOwner):
    """A `Drawable`. The vertex shader decides which of a block's trees grow."""

    shading_model = LAND_MATERIAL

    def __init__(self, device: Device, terrain: Heightmaps) -> None:
        super().__init__(device)
        self._terrain = terrain
        self._bounds = HeightBounds(terrain)
        quads = np.arange(BLOCK_TREES**2 * (2 + BOUGHS))
        indices, layout = (4 * quads[:, None] + _QUAD).ravel(), {"block": 4, "block_tile": 1}
        mesh = Mesh(device, "terrain/tree.vert", indices=indices, instance_layout=layout)
        self._blocks = self._resources.own(mesh)
        self._blocks_for = functools.lru_cache(maxsize=VIEWS_REMEMBERED)(weakly(self._choose))

    def distance(self, view: View) -> float:
        return self._terrain.distance(view, TALLEST_TREE_M)

    def draw(self, geometry: GeometryPass) -> None:
        view = geometry.ctx.view
        pixel_range = TREE_SPACING_M * view.focal_length
        reach = min(pixel_range / geometry.ctx.quality.tree_pixels, _MOST_REACH_BLOCKS * _BLOCK_M)
        bough_reach = min(pixel_range / geometry.ctx.quality.bough_pixels, reach / 2)
        rows, distances = self._blocks_for(view, reach)
        near = int(np.searchsorted(distances, bough_reach))
        for blocks, quads in ((rows[:near], 2 + BOUGHS), (rows[near:], 1)):
            self._blocks.set_instances(blocks)
            self._blocks.draw(
                geometry.target,
                "terrain/tree.frag",
                OPAQUE,
                range(len(_QUAD) * BLOCK_TREES**2 * quads),
                (geometry.projection, geometry.noise, self._terrain.ground(view.origin_xz)),
                tree_reach=reach,
                bough_reach=bough_reach,
            )

    def _choose(self, view: View, reach: float) -> tuple[Floats, Floats]:
        """Rows of a corner, a number and a tile, nearest first; and how far off they are."""
        found = [self._blocks_on(tile, view, reach) for tile in range(len(self._terrain.tiles))]
        rows, distances = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(distances, kind="stable")
        return rows[order], distances[order]

    def _blocks_on(self, tile: int, view: View, reach: float) -> tuple[Floats, Floats]:
        terrain = self._terrain
        span, camera = terrain.spans[tile], view.origin_xz - terrain.centres[tile]
        extent = np.inf if tile < terrain.mainland_count else span / 2
        firsts = np.floor(np.maximum(camera - reach, -extent) / _BLOCK_M)
        lasts = np.ceil(np.minimum(camera + reach, extent) / _BLOCK_M)
        numbers = np.stack(np.meshgrid(*map(np.arange, firsts, lasts)), axis=-1).reshape(-1, 2)
        halves = np.full(len(numbers), _BLOCK_M / 2 + TREE_SPACING_M)
        heights = (
            0.0,
            np.full(len(numbers), terrain.summits[tile] + terrain.uplift + TALLEST_TREE_M),
        )
        numbers = numbers[
            columns_in_view(view, (numbers + 0.5) * _BLOCK_M - camera, halves, heights)
        ]
        middles, halves = (numbers + 0.5) * _BLOCK_M, halves[: len(numbers)]

        level = max(int(np.log2(span / _BLOCK_M)) + 1, 0)
        squares = np.floor((middles / span + 0.5) * 2**level).astype(int)
        tiles = np.full(len(squares), tile)
        lowest, tops = self._bounds.over(level, tiles, squares)
        tops = tops + terrain.uplift
        lowest = np.where(is_beyond_tile(level, squares), 0, lowest)  # Hills are cut out of it.
        summit = max(terrain.summits[tile], LEAST_BARE_SUMMIT_M)
        highest_woods = min(HIGHEST_WOODS * summit, TREE_LINE_M)
        if terrain.tiles[tile].picture_texels:
            highest_woods = np.inf
        distances = distances_to(middles - camera, halves, view.height - tops - TALLEST_TREE_M)
        shown = (tops > LOWEST_WOODS_M) & (lowest < highest_woods) & (distances < reach)
        shown &= columns_in_view(view, middles - camera, halves, (lowest, tops + TALLEST_TREE_M))
        rows = np.column_stack([numbers * _BLOCK_M - camera, numbers % _PATTERN_BLOCKS, tiles])
        return rows[shown], distances[shown]
