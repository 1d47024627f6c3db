"""`Terrain`: the islands' shapes, made once on the GPU, and the light that reaches them."""

import math
import zlib
from collections.abc import Sequence

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs, Target
from ocean.lattice.stepper import run_kernel
from ocean.render.soundings import Soundings
from ocean.scene.schema import Island

RELIEF_TEXELS = 1024
TILE_RADII = 4.0  # An island's tile is this many radii wide, and its rim lies on the seabed.

_CHART_TEXELS = 512
_GROUP_SIDE = 16  # local_size in land/layer.glsl
_USUAL_HEIGHT_PER_RADIUS = 0.35
# In deep water the seabed is out of sight. An island's slopes go down this far to meet it.
_DEEP_SEABED_M = 150.0


class Terrain:
    """Each island has one layer of `reliefs` and of `charts`: see `shaders/land/`."""

    def __init__(
        self, device: Device, islands: Sequence[Island], seed: int, water_depth: float | None
    ) -> None:
        self._device = device
        self._resources = Resources(device.ctx)
        self.centres = np.array([island.position for island in islands])
        self.spans = np.array([TILE_RADII * island.radius for island in islands])
        self.summits = np.array([summit_height(island) for island in islands])
        self.seabed_depth = water_depth or _DEEP_SEABED_M
        self._reliefs = self._layers(RELIEF_TEXELS)
        self._heights = self._layers(_CHART_TEXELS)
        self._charts = self._layers(_CHART_TEXELS)
        self._sun: object = None
        self._soundings: Soundings | None = None
        for index, island in enumerate(islands):
            self._raise(index, _island_seed(seed, island))
        self._reliefs.build_mipmaps()
        self._fill_each("land/merge.comp", self._heights, {})
        self.light((0.0, 1.0, 0.0))

    def inputs(self, origin: Floats) -> Inputs:
        """For the shaders in `land/`, with positions measured from `origin`."""
        places = np.column_stack([self.centres - origin, self.spans, self.summits])
        return {
            "ISLANDS": len(self.centres),
            "island_places": places,
            "reliefs": self._reliefs,
            "charts": self._charts,
            "seabed_depth": self.seabed_depth,
        }

    def light(self, sun_direction: tuple[float, float, float]) -> None:
        """Cast the shadows again, if the sun has moved."""
        if sun_direction != self._sun:
            inputs = {"sun_direction": sun_direction, "merged_heights": self._heights}
            self._fill_each("land/shadow.comp", self._charts, inputs)
            self._sun = sun_direction

    def read(self) -> Soundings:
        """The ground as the waves feel it, read back from the GPU the first time."""
        if self._soundings is None:
            texels = np.frombuffer(self._heights.read(), np.float16)
            heights = texels.reshape(-1, _CHART_TEXELS, _CHART_TEXELS, 4)[..., 0].astype(np.float32)
            self._soundings = Soundings(self.centres, self.spans, heights, self.seabed_depth)
        return self._soundings

    def release(self) -> None:
        """Free the GL objects."""
        self._resources.release()

    def _layers(self, side: int) -> moderngl.TextureArray:
        layers = self._resources.texture_array((side, side), len(self.centres), "f2")
        layers.repeat_x = layers.repeat_y = False
        return layers

    def _raise(self, index: int, seed: int) -> None:
        scratch = Resources(self._device.ctx)
        shape = scratch.texture((RELIEF_TEXELS, RELIEF_TEXELS))
        inputs = {"seed": seed, "shape": shape, "Summit": scratch.buffer(np.zeros(1, np.uint32))}
        run_kernel(self._device, "land/shape.comp", shape, inputs)
        self._fill("land/relief.comp", self._reliefs, index, inputs)
        scratch.release()

    def _fill_each(self, shader: str, target: moderngl.TextureArray, inputs: Inputs) -> None:
        for index in range(target.layers):
            self._fill(shader, target, index, inputs)

    def _fill(self, shader: str, target: moderngl.TextureArray, index: int, inputs: Inputs) -> None:
        groups = math.ceil(target.width / _GROUP_SIDE)
        around = self.inputs(self.centres[index])
        written = {"island": index, "own_place": around["island_places"][index]}
        inputs = {**around, **inputs, **written, "target": Target(target)}
        self._device.compute(shader, (groups, groups), inputs)


def summit_height(island: Island) -> float:
    """In metres."""
    return island.height or _USUAL_HEIGHT_PER_RADIUS * island.radius


def _island_seed(seed: int, island: Island) -> int:
    """From its place and not its index, so adding an island leaves the others as they were."""
    return zlib.crc32(np.array(island.position, "<f8") + 0.0, seed)
