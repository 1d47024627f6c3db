"""`Seabed`: the depth of a scene's water, with no GL."""

import functools
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ocean.arrays import Floats
from ocean.formats.terrain.gaps import heights_with_no_gaps
from ocean.scene import Scene
from ocean.scene.attachments import content_of
from ocean.scene.landmarks import Coast, Island
from ocean.scene.places import placed_coasts
from ocean.world.island_shape import DEEP_SEABED_M, TILE_RADII, island_heights

_ABYSS_M = 11_000.0


class _Map(NamedTuple):
    centre: Floats
    to_cells: Floats
    heights: Floats

    def at(self, places: Floats) -> Floats:
        """Return its heights, and −inf off it. Land at its edge goes on, as it is drawn."""
        halves = np.array(self.heights.shape)[:, None] / 2
        cells = (self.to_cells @ (places - self.centre).T)[::-1]
        heights = ndimage.map_coordinates(
            self.heights, cells + halves - 0.5, order=1, mode="nearest"
        )
        return np.where((np.abs(cells) <= halves).all(axis=0) | (heights > 0), heights, -np.inf)


class Seabed:
    """Quakes do not move it."""

    def __init__(self, scene: Scene) -> None:
        self.open_depth = scene.water.depth or _ABYSS_M
        self._scene = scene

    @functools.cached_property
    def _maps(self) -> list[_Map]:
        scene, shelf = self._scene, self._scene.water.depth or DEEP_SEABED_M
        islands = [_of_island(island, scene.seed, shelf) for island in scene.islands]
        return [*islands, *map(_of_coast, placed_coasts(scene))]

    def depths(self, places: Floats) -> Floats:
        """Of the still sea, at positions of shape (N, 2). They are negative on land."""
        heights = np.max(
            [np.full(len(places), -np.inf), *(each.at(places) for each in self._maps)], 0
        )
        return np.where(np.isinf(heights), self.open_depth, -heights)


def _of_island(island: Island, seed: int, shelf: float) -> _Map:
    heights = island_heights(island, seed, shelf)
    to_cells = np.eye(2) * len(heights) / (TILE_RADII * island.radius)
    return _Map(np.array(island.position), to_cells, heights)


@functools.lru_cache(maxsize=4)
def _of_coast(coast: Coast) -> _Map:
    grid = content_of(coast)
    heights, _ = heights_with_no_gaps(grid, coast.sea_level)
    return _Map(np.array(coast.position), np.linalg.inv(grid.steps), heights)
