"""`Terrain`: the islands' shapes, made once on the GPU, and the light that reaches them."""

import math
import zlib
from collections.abc import Sequence

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu.device import Device
from ocean.gpu.resources import Resources
from ocean.gpu.shader import Inputs
from ocean.lattice.erosion import ErosionRule
from ocean.lattice.faults import fault
from ocean.lattice.stepper import Lattice, run_kernel
from ocean.render.soundings import Soundings
from ocean.scene.landmarks import Island
from ocean.scene.ripples import MAX_QUAKES, Quake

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
        self._unshaken: moderngl.TextureArray | None = None
        self._quakes: tuple[Quake, ...] = ()
        self._sun: tuple[float, float, float] | None = None
        self._soundings: Soundings | None = None
        for index, island in enumerate(islands):
            self._raise(index, island.erosion, _island_seed(seed, island))
        self._chart((0.0, 1.0, 0.0))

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

    def shake(self, quakes: tuple[Quake, ...]) -> None:
        """Give the land the shape that it has after these quakes, and no others."""
        if quakes == self._quakes:
            return
        if self._unshaken is None:
            self._unshaken, self._reliefs = self._reliefs, self._layers(RELIEF_TEXELS)
        for index, centre in enumerate(self.centres):
            faults = np.zeros((MAX_QUAKES, 2, 4))
            for row, quake in enumerate(quakes):
                faults[row] = fault(quake, quake.position - centre)
            inputs = {"unshaken": self._unshaken, "faults": faults, "fault_count": len(quakes)}
            self._fill("land/lift.comp", self._reliefs, index, inputs)
        self._quakes = quakes
        self._chart(self._sun or (0.0, 1.0, 0.0))

    @property
    def uplift(self) -> float:
        """The most that the quakes so far can have raised any land, in metres."""
        return sum(max(quake.uplift, 0) for quake in self._quakes)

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

    def _chart(self, sun_direction: tuple[float, float, float]) -> None:
        self._reliefs.build_mipmaps()
        self._fill_each("land/merge.comp", self._heights, {})
        self._sun = self._soundings = None
        self.light(sun_direction)

    def _raise(self, index: int, erosion: float, seed: int) -> None:
        scratch = Resources(self._device.ctx)
        shape = scratch.texture((RELIEF_TEXELS, RELIEF_TEXELS))
        inputs = {
            "seed": seed,
            "shape": shape,
            "Summit": scratch.buffer(np.zeros(2, np.uint32)),
            "summit_tiles": self.summits[index] / self.spans[index],
        }
        try:
            run_kernel(self._device, "land/shape.comp", shape, inputs)
            if erosion:
                inputs["shape"] = self._worn(scratch, erosion, inputs)
            self._fill("land/relief.comp", self._reliefs, index, inputs)
        finally:
            scratch.release()

    def _worn(self, scratch: Resources, erosion: float, inputs: Inputs) -> moderngl.Texture:
        lattice = scratch.own(Lattice(self._device, ErosionRule.of(erosion, inputs)))
        lattice.replay.go_to(lattice.rule.memory_steps)
        worn = scratch.texture((RELIEF_TEXELS, RELIEF_TEXELS))
        wearing = {**inputs, "eroded": lattice.state, "amount": math.sqrt(erosion)}
        run_kernel(self._device, "land/worn.comp", worn, wearing)
        return worn

    def _fill_each(self, shader: str, target: moderngl.TextureArray, inputs: Inputs) -> None:
        for index in range(target.layers):
            self._fill(shader, target, index, inputs)

    def _fill(self, shader: str, target: moderngl.TextureArray, index: int, inputs: Inputs) -> None:
        groups = math.ceil(target.width / _GROUP_SIDE)
        around = self.inputs(self.centres[index])
        written = {"island": index, "own_place": around["island_places"][index]}
        inputs = {**around, **inputs, **written, "target": target}
        self._device.compute(shader, (groups, groups), inputs)


def summit_height(island: Island) -> float:
    """In metres."""
    return island.height or _USUAL_HEIGHT_PER_RADIUS * island.radius


def _island_seed(seed: int, island: Island) -> int:
    """From its place and not its index, so adding an island leaves the others as they were."""
    return zlib.crc32(np.array(island.position, "<f8") + 0.0, seed)
