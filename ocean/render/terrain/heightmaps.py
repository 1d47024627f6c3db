"""The land's heights on the GPU, as quakes leave them."""

from collections.abc import Sequence
from typing import Any

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.geometry.view import View
from ocean.gpu import Device, ResourceOwner
from ocean.render.core.bindings.terrain import MAX_TILES, Ground
from ocean.render.terrain.land_patterns import land_patterns
from ocean.render.terrain.sources import USUAL_TEXELS, HeightSource, affordable_side
from ocean.scene.ripples import MAX_QUAKES, Quake
from ocean.sim.basin import fault
from ocean.waves.coast.bathymetry import Bathymetry
from ocean.world.island_shape import DEEP_SEABED_M

_GROUND_TEXELS = 512
_STEPS_FIT_CELL_M = 4.0  # A finer survey shows its own ledges, and gets lower made-up ones.
_MOST_FINE_TILES = 4  # With a coast and no more tiles than this, the ground has twice the texels.


class Heightmaps(ResourceOwner):
    """Each tile has one layer of each texture: see `shaders/terrain/ground.glsl`."""

    def __init__(
        self,
        device: Device,
        coasts: Sequence[HeightSource],
        islands: Sequence[HeightSource],
        water_depth: float | None,
    ) -> None:
        super().__init__(device)
        # The waves cross an island that stands on a coast's tile as part of that coast.
        inner = [each for each in islands if any(coast.tile.holds(each.tile) for coast in coasts)]
        coasts = sorted(coasts, key=lambda coast: not coast.is_mainland)
        self.mainland_count = sum(coast.is_mainland for coast in coasts)
        sources = [*coasts, *(each for each in islands if each not in inner), *inner]
        self.tiles = [source.tile for source in sources]
        self.outer_count = len(sources) - len(inner)
        self.centres, self.spans, self.summits = (
            np.array([tile[field] for tile in self.tiles]) for field in range(3)
        )
        cells = np.resize([tile.cell for tile in self.tiles], MAX_TILES)
        self._steppedness = np.minimum(cells / _STEPS_FIT_CELL_M, 1)
        self.seabed_depth = water_depth or DEEP_SEABED_M
        self.quakes: tuple[Quake, ...] = ()
        is_fine = coasts and len(sources) <= _MOST_FINE_TILES
        self.merged = self._layers(USUAL_TEXELS if is_fine else _GROUND_TEXELS)
        """The ground over each tile, with any neighbours that reach into it."""
        self._heightmaps = self._layers(affordable_side([tile.texels for tile in self.tiles]))
        self._before_quakes: moderngl.TextureArray | None = None
        self._heights: Floats | None = None
        self._pictures = self._pictures_of(sources)
        self._patterns = land_patterns(self._resources)
        for layer, source in enumerate(sources):
            source.write(device, self._heightmaps, layer, self.seabed_depth)
        self._merge()
        self.unmoved_heights = self.heights()
        """As `heights`, before any quake."""

    @property
    def uplift(self) -> float:
        """The most that the quakes so far can have raised any land, in metres."""
        return sum(max(quake.uplift, 0) for quake in self.quakes)

    def distance(self, view: View, clearance: float = 0.0) -> float:
        """Nothing that stands that high on the land is nearer to the camera, in metres."""
        halves = np.where(np.arange(len(self.spans)) < self.mainland_count, np.inf, self.spans / 2)
        beside = np.maximum(np.abs(self.centres - view.origin_xz) - halves[:, None], 0)
        above = np.maximum(view.height - self.summits - self.uplift - clearance, 0)
        return float(np.hypot(np.linalg.norm(beside, axis=1), above).min())

    def ground(self, origin: Floats, ground_maps: moderngl.TextureArray | None = None) -> Ground:
        """With positions measured from `origin`."""
        places = np.zeros((MAX_TILES, 4))
        places[: len(self.spans)] = np.column_stack(
            [self.centres - origin, self.spans, self.summits]
        )
        return Ground(
            HAS_LAND=True,
            tile_count=len(self.tiles),
            outer_tile_count=self.outer_count,
            mainland_count=self.mainland_count,
            tile_places=places,
            tile_steppedness=self._steppedness,
            heightmaps=self._heightmaps,
            ground_maps=ground_maps,
            seabed_depth=self.seabed_depth,
            HAS_PICTURES=self._pictures is not None,
            aerial_pictures=self._pictures,
            land_patterns=self._patterns,
        )

    def apply_quakes(self, quakes: tuple[Quake, ...]) -> None:
        """Give the land the shape that it has after these quakes, and no others."""
        if quakes == self.quakes:
            return
        if self._before_quakes is None:
            self._before_quakes = self._heightmaps
            self._heightmaps = self._layers(self._heightmaps.width)
        for layer, centre in enumerate(self.centres):
            faults = np.zeros((MAX_QUAKES, 2, 4))
            for row, quake in enumerate(quakes):
                faults[row] = fault(quake, quake.position - centre)
            self.fill(
                "terrain/apply_quakes.kernel",
                self._heightmaps,
                layer,
                before_quakes=self._before_quakes,
                faults=faults,
                fault_count=len(quakes),
            )
        self.quakes = quakes
        self._merge()

    def heights(self) -> Floats:
        """(tiles, rows, columns): those of `merged`, read back from the GPU the first time."""
        if self._heights is None:
            texels, side = np.frombuffer(self.merged.read(), np.float16), self.merged.width
            heights = texels.reshape(-1, side, side, 4)[..., 0].astype("f4")
            # A rehearsal leaves the texture unwritten, and some drivers' then holds anything.
            self._heights = np.nan_to_num(heights, copy=False, posinf=0, neginf=0)
        return self._heights

    def bathymetry(self, heights: Floats) -> Bathymetry:
        """The ground as the waves feel it, with those heights."""
        outer = slice(self.outer_count)
        return Bathymetry(
            self.centres[outer],
            self.spans[outer],
            heights[outer],
            self.seabed_depth,
            self.mainland_count,
        )

    def fill(self, kernel: str, target: moderngl.TextureArray, layer: int, **values: Any) -> None:
        """Run a kernel that includes terrain/own_tile.glsl, for one tile."""
        around = self.ground(self.centres[layer])
        own_place = (0, 0, self.spans[layer], self.summits[layer])
        self._device.run_kernel(kernel, target, around, layer=layer, own_place=own_place, **values)

    def _layers(self, side: int, dtype: str = "f2") -> moderngl.TextureArray:
        layers = self._resources.texture_array((side, side), len(self.tiles), dtype)
        layers.repeat_x = layers.repeat_y = False
        return layers

    def _pictures_of(self, sources: Sequence[HeightSource]) -> moderngl.TextureArray | None:
        if not (side := affordable_side([tile.picture_texels for tile in self.tiles])):
            return None
        pictures = self._layers(side, "f1")
        for layer, source in enumerate(sources):
            picture = source.picture(side)
            texels = np.zeros((side, side, 4), np.uint8) if picture is None else picture
            pictures.write(np.ascontiguousarray(texels), (0, 0, layer, side, side, 1))
        pictures.build_mipmaps()
        return pictures

    def _merge(self) -> None:
        self._heightmaps.build_mipmaps()
        for layer in range(len(self.tiles)):
            self.fill("terrain/merge.kernel", self.merged, layer)
        self._heights = None
