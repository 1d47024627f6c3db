"""Turns the cascades' modes into mipmapped textures, with one layer a cascade."""

from collections.abc import Callable
from typing import Protocol

import moderngl

from ocean.arrays import Floats
from ocean.gpu import Device, ResourceOwner, Resources
from ocean.render.surface.cascade_source import CascadeSource

_COARSEST_MIP = 4  # A cascade has faded out before it needs a coarser one.

Tiles = Callable[[float], moderngl.TextureArray]
"""Fills its texture with some fields of the waves at a time, and gives it."""
Field = Callable[[float], Floats]
"""Gives one field of one cascade at a time."""


class FftBackend(Protocol):
    """Sums the modes of one sea's cascades. The textures belong to the `resources` given."""

    dtype: str
    """Of those textures, as moderngl names it."""

    def slopes(self, resources: Resources, count: int) -> Tiles:
        """For the first cascades: dh/dx, dh/dz, and the divergence of the sideways motion."""

    def displacements(self, resources: Resources, count: int) -> Tiles:
        """For the first cascades: dx, height and dz."""

    def heights(self, resources: Resources, pair: CascadeSource) -> Tiles:
        """One layer, with the heights of two cascades in its first two channels."""

    def height_arrays(self, pair: CascadeSource) -> list[Field]:
        """The same for each of the two, if it is made on the CPU."""


class CascadeTexture(ResourceOwner):
    """Holds as many cascades as the views ask for, and transforms them once for each time."""

    def __init__(
        self, device: Device, make_tiles: Callable[[Resources, int], Tiles], min_filter: int
    ) -> None:
        super().__init__(device)
        self._make_tiles, self._min_filter = make_tiles, min_filter
        self._tiles: Tiles | None = None
        self._texture: moderngl.TextureArray | None = None
        self._layers = 0
        self._time: float | None = None
        self._most_asked = 0  # At that time.

    def at(self, time: float, count: int) -> moderngl.TextureArray:
        """At least the first `count` cascades at a time."""
        count = max(count, 1)  # There is always a texture to bind.
        if self._texture and time == self._time and count <= self._layers:
            self._most_asked = max(self._most_asked, count)
            return self._texture
        # The cameras that shared the last time will most likely share this one.
        layers = max(count, self._most_asked)
        self._time = None
        if self._tiles is None or layers != self._layers:
            self._tiles = None
            self._resources.release()
            self._tiles, self._layers = self._make_tiles(self._resources, layers), layers
        self._texture = self._tiles(time)
        if self._min_filter != moderngl.LINEAR:
            self._texture.build_mipmaps(max_level=_COARSEST_MIP)
        self._texture.filter = (self._min_filter, moderngl.LINEAR)
        self._time, self._most_asked = time, count
        return self._texture
