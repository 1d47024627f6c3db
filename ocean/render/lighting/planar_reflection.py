"""Land and objects as a still sea would reflect them."""

from collections.abc import Sequence
from dataclasses import replace

from ocean.gpu import Device, RenderTarget
from ocean.gpu.state import OVERWRITE, clear
from ocean.render.core.bindings.objects import NO_REFLECTION, ObjectShadows, Reflection
from ocean.render.core.bindings.screen import ABOVE_WATER, GBuffer, Noise, Projection, Screen
from ocean.render.core.bindings.sea import Surface
from ocean.render.core.bindings.sky import Light
from ocean.render.core.classify import Shading, classify
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import (
    Drawable,
    GeometryPass,
    Stage,
    UnderwaterCulling,
    draw_solids,
    shading_models_of,
)
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.lighting.passes import shade_solids

_FEWEST_ROWS = 24  # The most blurred mip level has up to this many.
_NEARNESS_TEXELS = 2  # The width of its texels, in the reflection's.


class ReflectionStage(Stage):
    """Draws them small, from a camera as far under the sea as the real one is above it."""

    def __init__(self, device: Device) -> None:
        super().__init__(device)
        nothing = self._resources.constant_texture(0.0)
        self._empty = Reflection(reflection_nearness=nothing, reflection_radiance=nothing)

    def prepare(
        self,
        ctx: ViewContext,
        near_plane: float,
        solids: Sequence[Drawable],
        lit: tuple[Surface, Light, Noise],
        shadows: ObjectShadows,
    ) -> Reflection:
        """There is none with nothing to mirror, or for a camera under the still sea."""
        view = ctx.view
        if not solids or view.height <= 0:
            return self._empty if solids and not ctx.profile.specialises_shaders else NO_REFLECTION
        below = view.mirrored(downscale=ctx.quality.reflection_pixels)
        targets = ctx.buffers.get("reflection", FrameTargets, below.size)
        projection = Projection.of(below, near_plane)
        geometry = GeometryPass(
            replace(ctx, view=below),
            targets.gbuffer,
            projection,
            lit[2],
            UnderwaterCulling(),
            is_reflection=True,
            may_keep=True,
        )
        gbuffer, radiance = texture_of(targets.gbuffer), texture_of(targets.radiance)
        nearness = ctx.buffers.get("nearness", RenderTarget, below.size, _NEARNESS_TEXELS, "f4")
        with self._device.timed("mirror"):
            self._draw(targets, geometry, solids, lit, shadows)
            nearness.draw("lighting/reflection_depth.frag", OVERWRITE, GBuffer(gbuffer=gbuffer))
            radiance.build_mipmaps(max_level=max(below.size[1] // _FEWEST_ROWS, 1).bit_length())
        radiance.filter = ctx.quality.mip_filter
        across, down = (side / view.focal_length * below.focal_length for side in view.size)
        return Reflection(
            reflection_nearness=nearness.texture,
            reflection_radiance=radiance,
            reflection_scale=(across / below.size[0], -down / below.size[1]),
        )

    def _draw(
        self,
        targets: FrameTargets,
        geometry: GeometryPass,
        solids: Sequence[Drawable],
        lit: tuple[Surface, Light, Noise],
        shadows: ObjectShadows,
    ) -> None:
        clear(targets.radiance)
        kept = draw_solids(geometry, solids)
        screen = Screen(
            geometry.projection, GBuffer(gbuffer=texture_of(targets.gbuffer)), ABOVE_WATER
        )
        classify(self._device, targets.depth, screen, lit[0].ground)
        adds = len(geometry.ctx.quality.samples) > 1  # It then shares the main view's shaders.
        shading = Shading(self._device, targets.radiance, screen, is_classified=True, adds=adds)
        shade_solids(shading, shading_models_of(solids), targets, kept, lit, shadows)
