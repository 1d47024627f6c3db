"""Caustics, where the waves gather sunlight, and the shafts of light that march through them."""

import math

import moderngl
import numpy as np

from ocean.gpu import Bindings, Device, KeyedResource, Mesh, RenderTarget, ResourceOwner
from ocean.gpu.state import ADDITIVE, OVERWRITE, clear
from ocean.memo import remember_last
from ocean.render.core.bindings.screen import Noise, Projection
from ocean.render.core.bindings.sea import SeaView
from ocean.render.core.bindings.sky import Daylight
from ocean.render.core.bindings.terrain import range_to_tiles
from ocean.render.core.context import ViewContext
from ocean.render.water.optics import is_shallow, optics
from ocean.waves.cascades import TILE_SAMPLES, Cascade

CAUSTIC_TEXELS = 2 * TILE_SAMPLES
BENDING = 0.25  # The turn of a ray under water, for a slope of 1.

_WIDEST_TILE_M = 45.0  # The first cascade within this has the waves that focus on a shallow bed.
_SLOPE_LEVEL = 2  # Its shorter waves would have spread their light again.
_MARGIN_CELLS = 5  # Light comes in from the neighbouring repeats.
_FOCUS = 0.62  # The deviation of a beam's convergence, at which nets of bright lines form.
_LEAST_MESH_PIXELS = 10  # The net is made out where its longest waves are this wide on screen.


class Caustics(Bindings, glsl="water/caustics.glsl"):
    """The pattern is made at the one depth where it is sharpest, and fades above and below it."""

    CAUSTIC_CASCADE: int
    caustic_tile: moderngl.Texture | None = None
    focal_depth: float | None = None


NO_CAUSTICS = Caustics(CAUSTIC_CASCADE=-1)


class CausticTile(ResourceOwner):
    """Draws the pattern for the views that can make it out."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._even_light = self._resources.constant_texture(1.0)
        self._target: KeyedResource[RenderTarget] = self._resources.keyed()
        beams = Mesh(device, "water/caustics.vert", mode=moderngl.TRIANGLE_STRIP)
        self._beams = self._resources.own(beams)
        self._shown: object = None

    def prepare(self, ctx: ViewContext, sea: SeaView) -> Caustics:
        """The pattern at the view's time."""
        sizes = [cascade.tile.size for cascade in sea.field.cascades]
        index = next((index for index, size in enumerate(sizes) if size <= _WIDEST_TILE_M), None)
        if index is None:
            return NO_CAUSTICS
        cascade = sea.field.cascades[index]
        is_resolved = index < sea.surface.layers.slopes.sloped_cascades
        if is_resolved and (may_dive(ctx, sea) or _shallows_are_near(ctx, sea, cascade)):
            with self._device.timed("caustics"):
                tile = self._tile(ctx, sea, index)
        elif ctx.profile.specialises_shaders:
            return NO_CAUSTICS
        else:
            tile = self._even_light
        return Caustics(CAUSTIC_CASCADE=index, caustic_tile=tile, focal_depth=_focal_depth(cascade))

    def _tile(self, ctx: ViewContext, sea: SeaView, index: int) -> moderngl.Texture:
        target = self._target.get_or_create(RenderTarget, (CAUSTIC_TEXELS, CAUSTIC_TEXELS))
        cells = ctx.quality.caustic_cells
        if (sea.field, ctx.time, cells) != self._shown:
            side = self._beams.instances = cells + 2 * _MARGIN_CELLS
            clear(target.framebuffer)
            self._beams.draw(
                target.framebuffer,
                "water/caustics.frag",
                ADDITIVE,
                range(2 * (side + 1)),
                sea.surface.layers,
                CAUSTIC_CASCADE=index,
                cells=cells,
                margin_cells=_MARGIN_CELLS,
                slope_level=_SLOPE_LEVEL,
                metres_a_slope=BENDING * _focal_depth(sea.field.cascades[index]),
            )
            target.texture.repeat_x = target.texture.repeat_y = True
            target.texture.build_mipmaps()
            self._shown = (sea.field, ctx.time, cells)
        target.texture.filter = ctx.quality.mip_filter
        return target.texture


def may_dive(ctx: ViewContext, sea: SeaView) -> bool:
    """A camera well up among the crests is seldom under them, and then only just."""
    return ctx.view.height < sea.field.significant_height / 4


def _shallows_are_near(ctx: ViewContext, sea: SeaView, cascade: Cascade) -> bool:
    visible_m = cascade.tile.longest_wave * ctx.view.focal_length / _LEAST_MESH_PIXELS
    return is_shallow(ctx.scene.water) or range_to_tiles(sea.surface.ground) < visible_m


@remember_last
def _focal_depth(cascade: Cascade) -> float:
    """In metres, from the deviation of the blurred surface's Laplacian."""
    k = cascade.tile.wavenumbers
    blur = 0.5 * 2**_SLOPE_LEVEL * cascade.tile.size / TILE_SAMPLES
    curvature = math.sqrt(np.sum(cascade.variances * k**4 * np.exp(-((k * blur) ** 2))))
    return _FOCUS / (BENDING * max(curvature, 1e-9))


class LightShafts(Bindings, glsl="water/underwater_fog.glsl"):
    """The sunlight along each ray, against its mean."""

    light_shafts: moderngl.Texture


class ShaftMarcher(ResourceOwner):
    """Marches them for a camera that may be under water."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        self._even_light = LightShafts(light_shafts=self._resources.constant_texture(1.0))

    def prepare(
        self,
        ctx: ViewContext,
        projection: Projection,
        sea: SeaView,
        daylight: Daylight,
        caustics: Caustics,
        noise: Noise,
    ) -> LightShafts:
        """There are none without caustics."""
        if caustics is NO_CAUSTICS or not may_dive(ctx, sea):
            return self._even_light
        target = ctx.buffers.get("shafts", RenderTarget, ctx.view.size, ctx.quality.shaft_pixels)
        with self._device.timed("caustics"):
            target.draw(
                "water/light_shafts.frag",
                OVERWRITE,
                projection,
                sea.surface,
                daylight,
                optics(ctx),
                (caustics, noise),
                shaft_steps=ctx.quality.shaft_steps,
            )
        return LightShafts(light_shafts=target.texture)
