"""Generates an island's heights on the GPU, from its place and the scene's seed."""

import contextlib
import functools
import math
from dataclasses import dataclass

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.cache import recall
from ocean.gpu import Bindings, Device, ResourceOwner
from ocean.render.terrain.sources import USUAL_TEXELS, LandTile
from ocean.scene.landmarks import Island
from ocean.sim.erosion import ErosionSolver
from ocean.sim.grid import SimulationGrid
from ocean.world.island_shape import TILE_RADII, island_seed, summit_height

_CORE = 0.36  # tiles
# The summit is measured on this mip level. The highest single texel is a needle that no mesh shows
# from afar, and scaling by it would leave the mountain short.
_SUMMIT_LEVEL = 3


@dataclass(frozen=True)
class IslandSource:
    """A `HeightSource`."""

    island: Island
    seed: int
    is_mainland = False

    @property
    def tile(self) -> LandTile:
        island = self.island
        return LandTile(island.position, TILE_RADII * island.radius, summit_height(island), _CORE)

    def write(
        self, device: Device, heightmaps: moderngl.TextureArray, layer: int, seabed_depth: float
    ) -> None:
        key = (self.island.model_dump(), self.seed, device.driver, device.has_compute)
        shape = recall(key, functools.partial(self._shape, device))
        with contextlib.ExitStack() as scratch:
            texture = device.ctx.texture(shape.shape[:2], 2, shape, dtype="f4")
            scratch.callback(texture.release)
            texture.repeat_x = texture.repeat_y = False
            device.run_kernel(
                "terrain/generate/heightmap.kernel",
                heightmaps,
                layer=layer,
                shape=texture,
                shape_summit=_summit_of(shape),
                own_place=(0, 0, self.tile.span, self.tile.summit),
                seabed_depth=seabed_depth,
            )

    def picture(self, side: int) -> None:
        return None

    def _shape(self, device: Device) -> Floats:
        with contextlib.ExitStack() as scratch:
            generator = IslandGenerator(device, self.island, self.seed, USUAL_TEXELS)
            scratch.callback(generator.release)
            if self.island.erosion:
                generator.erode()
            return generator.read()


class ErosionDomain(Bindings, glsl="terrain/generate/erosion_domain.glsl"):
    """The shape that is to be eroded, and its scale."""

    shape: moderngl.Texture
    shape_summit: float
    summit_tiles: float


class IslandGenerator(ResourceOwner):
    """Holds one island's shape, before it is scaled to metres. Release it once it is read."""

    def __init__(self, device: Device, island: Island, seed: int, texels: int) -> None:
        super().__init__(device)
        self._island = island
        self._shape = self._resources.texture((texels, texels))
        own_seed = island_seed(island, seed)
        device.run_kernel("terrain/generate/shape.kernel", self._shape, seed=own_seed)

    def erode(self) -> None:
        """Wear the shape by the island's `erosion`."""
        island, device = self._island, self._device
        domain = ErosionDomain(
            shape=self._shape,
            shape_summit=_summit_of(self.read()),
            summit_tiles=summit_height(island) / (TILE_RADII * island.radius),
        )
        grid = self._resources.own(SimulationGrid(device, ErosionSolver(island.erosion, domain)))
        grid.replay.go_to(grid.solver.memory_steps)
        self._shape = self._resources.texture(self._shape.size)
        kernel, amount = "terrain/generate/eroded_shape.kernel", math.sqrt(island.erosion)
        device.run_kernel(kernel, self._shape, domain, eroded=grid.state, amount=amount)

    def read(self) -> Floats:
        """(rows, columns, 2): heights, and how much of a ridge each is."""
        texels = np.frombuffer(self._shape.read(), np.float32).reshape(*self._shape.size, 4)
        return texels[..., :2].copy()


def _summit_of(shape: Floats) -> float:
    block = 2**_SUMMIT_LEVEL
    blocks = shape[..., 0].reshape(-1, block, len(shape) // block, block)
    return float(blocks.mean(axis=(1, 3)).max())
