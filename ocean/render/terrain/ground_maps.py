"""What sun and swell do over each tile: `ground_maps` in `shaders/terrain/ground.glsl`."""

import math

import numpy as np

from ocean.arrays import Floats, smoothstep
from ocean.environment.ephemeris import Direction
from ocean.gpu import Device, ResourceOwner
from ocean.render.terrain.heightmaps import Heightmaps
from ocean.waves.coast.refraction import Bed, refract
from ocean.waves.coast.swells import Approach

_RIM = 0.495  # In tiles from the middle.
_SEAM = 0.05  # Of remoteness. Within this of another tile's ground, a swell fades out.
_SHELF = (0.02, 0.3)  # Of the way from the seabed to the surface.


class GroundMaps(ResourceOwner):
    """The land's shadows and its swells' maps, in one texture to save the water's samplers."""

    def __init__(
        self,
        device: Device,
        terrain: Heightmaps,
        approaches: tuple[Approach, ...],
        water_depth: float | None,
    ) -> None:
        super().__init__(device)
        self._terrain = terrain
        side, tiles = terrain.merged.width, len(terrain.tiles)
        self.texture = self._resources.texture_array(
            (side, side), tiles * (1 + 2 * len(approaches))
        )
        self.texture.repeat_x = self.texture.repeat_y = False
        self._shadowed_for: object = None
        beds = [self._bed(index, water_depth) for index in range(terrain.outer_count)]
        self.swells = [np.stack([refract(bed, each) for bed in beds], 1) for each in approaches]
        """The swells' maps, as `Shore` takes them."""
        for slot, maps in enumerate((maps for pair in self.swells for maps in pair), start=1):
            self.texture.write(maps, (0, 0, slot * tiles, side, side, len(maps)))

    def cast_shadows(self, sun: Direction) -> None:
        """Draw the land's shadows, if the sun or the land has moved."""
        terrain = self._terrain
        if (sun, terrain.quakes) != self._shadowed_for:
            for layer in range(len(terrain.tiles)):
                terrain.fill(
                    "terrain/shadows.kernel",
                    self.texture,
                    layer,
                    sun_direction=sun,
                    merged_heights=terrain.merged,
                )
            self._shadowed_for = (sun, terrain.quakes)

    def _bed(self, index: int, water_depth: float | None) -> Bed:
        terrain, tile = self._terrain, self._terrain.tiles[index]
        return Bed(
            terrain.unmoved_heights[index],
            terrain.centres[index],
            cell=tile.span / terrain.merged.width,
            presence=self._presence(index),
            seabed_depth=terrain.seabed_depth,
            open_depth=water_depth or math.inf,
        )

    def _presence(self, index: int) -> Floats:
        """Each tile is solved alone, so its swell must end where another's begins."""
        terrain, tile = self._terrain, self._terrain.tiles[index]
        line = ((np.arange(terrain.merged.width) + 0.5) / terrain.merged.width - 0.5) * tile.span

        def remoteness(other: int) -> Floats:
            offsets = terrain.centres[index] - terrain.centres[other]
            across, down = (np.abs(line + offsets[:, None]) / terrain.spans[other]).astype("f4")
            farther: Floats = np.maximum.outer(down, across)
            return farther

        own = remoteness(index)
        presence = 1 - smoothstep(tile.core, _RIM, own)
        if index < terrain.mainland_count:  # Its shelf goes on, and its swell with it.
            shallowness = 1 + terrain.unmoved_heights[index] / terrain.seabed_depth
            presence = np.maximum(presence, smoothstep(*_SHELF, shallowness))
        for other in set(range(terrain.outer_count)) - {index}:
            presence *= smoothstep(_SEAM / 5, _SEAM, remoteness(other) - own)
        return presence
