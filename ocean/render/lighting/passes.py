"""The visibility pass, and the passes that shade land and objects in the air."""

import math
from collections.abc import Iterable
from dataclasses import replace

import moderngl

from ocean.environment.haze import PLANET_RADIUS, haze_of, sea_extinction
from ocean.gpu import Bindings, RenderTarget
from ocean.gpu.state import OVERWRITE
from ocean.render.core.bindings.objects import ObjectShadows
from ocean.render.core.bindings.screen import GBuffer, Noise
from ocean.render.core.bindings.sea import Surface
from ocean.render.core.bindings.sky import Light, Visibility
from ocean.render.core.classify import Shading, classify
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import ShadingModel
from ocean.render.core.gbuffer import FrameTargets, texture_of
from ocean.render.core.quality import texel_pixels
from ocean.render.core.still_solids import KeptPixels

_ENDLESS_M = 1e30


class _Materials(Bindings, glsl="core/materials.glsl"):
    materials: moderngl.Texture


def resolve_visibility(
    ctx: ViewContext, shading: Shading, light: Light, wave_height: float
) -> Visibility:
    """Return it for the sample that is in the G-buffer. That serves a pixel's other samples too."""
    (width, height), eye = ctx.view.size, ctx.view.height
    pixels = texel_pixels(ctx.quality.visibility_pixels, ctx.view.picture_size[1])
    target = ctx.buffers.get("visibility", RenderTarget, ctx.view.size, pixels, "f4")
    texel = width / target.texture.width, height / target.texture.height
    with shading.device.timed("visibility"):
        target.draw(
            "lighting/visibility.frag", OVERWRITE, shading.screen, light, texel_pixels=texel
        )
    # A flat sea has no end, but a real one ends at the horizon. Only fog may hide more of it.
    horizon = math.sqrt(2 * PLANET_RADIUS * (max(eye, 0) + wave_height + 1)) + 2 * eye
    is_endless = haze_of(ctx.scene).fog_height or ctx.view.curvature
    return Visibility(
        visibility_map=target.texture,
        sea_extinction=sea_extinction(ctx.scene, eye),
        farthest_haze=_ENDLESS_M if is_endless else max(horizon, 0.0),
    )


def shade_solids(
    shading: Shading,
    models: Iterable[ShadingModel],
    targets: FrameTargets,
    kept: KeptPixels | None,
    lit: tuple[Surface, Light, Noise],
    shadows: ObjectShadows,
) -> None:
    """By the same sun and sky as the sea. The surface says how far up a shore is wet."""
    for model in models:
        with shading.device.timed(model.material_class.name.lower()):
            materials = _materials(shading, model, targets, kept, lit) if model.material else ()
            shading.in_air(model.material_class, model.in_air, lit, materials, shadows)


def _materials(
    shading: Shading,
    model: ShadingModel,
    targets: FrameTargets,
    kept: KeptPixels | None,
    lit: tuple[Surface, Light, Noise],
) -> _Materials:
    """Kept ones are worked out for every pixel of the solids, since the sea may yet bare any."""
    assert model.material
    kept = kept if model.is_still else None
    target, screen = kept.materials if kept else targets.materials, shading.screen
    if not (kept and kept.has_materials):
        if kept:
            screen = screen._replace(gbuffer=GBuffer(gbuffer=texture_of(kept.gbuffer)))
            classify(shading.device, kept.classes, screen, lit[0].ground)
        first = replace(shading, target=target, screen=screen, adds=False)
        first.in_air(model.material_class, model.material, lit)
    if kept:
        kept.has_materials = True
    return _Materials(materials=texture_of(target))


def shade_solid_normals(
    shading: Shading, models: Iterable[ShadingModel], surface: Surface, noise: Noise
) -> None:
    """For the `normal` pass."""
    for model in models:
        shading.either_side(model.material_class, model.normals, surface, noise)
