"""The passes that shade the water's surface, and all that is seen from under it."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import moderngl
import numpy as np

from ocean.gpu import QUAD_VERTICES, Bindings, Bound, Mesh
from ocean.gpu.state import TRANSLUCENT, scissored
from ocean.render.core.bindings.objects import Lamps, Reflection, SubmergedHulls
from ocean.render.core.bindings.screen import Noise
from ocean.render.core.bindings.sea import SeaView, Surface
from ocean.render.core.bindings.sky import Light, Visibility
from ocean.render.core.classify import Shading
from ocean.render.core.context import ViewContext
from ocean.render.core.contract import ShadingModel
from ocean.render.core.gbuffer import MaterialClass
from ocean.render.water.caustics import Caustics, LightShafts
from ocean.render.water.foam import NO_SURF, FoamDetail, Surf, deepest_surf
from ocean.render.water.gusts import Gusts
from ocean.render.water.optics import Optics, optics
from ocean.render.water.sparkle import Capillaries, Glints

_SIGHT_CLARITIES = 3.0  # Water lets through under a ten-thousandth from further than this.

BOX_M = 5.0  # They fill a cube this wide, which repeats.

_SPECKS, _USUAL_CLARITY_M, _MOST_SPECKS = 8000, 25.0, 16_000
_DRIFT = 0.012  # Of the wind's speed.
_SINKING = 0.004  # m/s
_SWAY_PERIOD_S = 7.0


class _Hulls(Bindings, glsl="water/submerged_gbuffer.glsl"):
    submerged_gbuffer: moderngl.Texture


class DetailedSurface(NamedTuple):
    """The surface with the patterns on it, which is all that its normals and foam depend on."""

    surface: Surface
    noise: Noise
    gusts: Gusts
    foam_detail: FoamDetail
    surf: Surf


class LitWater(NamedTuple):
    """The detailed surface, with the light on it and in it."""

    detailed: DetailedSurface
    light: Light
    optics: Optics
    glints: Glints
    capillaries: Capillaries
    caustics: Caustics
    shafts: LightShafts
    visibility: Visibility | tuple[()] = ()
    """Empty until the G-buffer has been filled, since it is resolved from that."""


def sight_under_water(ctx: ViewContext) -> float:
    """Nothing further off than this shows through the water, in metres."""
    return _SIGHT_CLARITIES * ctx.scene.water.clarity


def coast_depth(ctx: ViewContext, sea: SeaView) -> float:
    """Where reduced shading leaves off the shore's effects. It is 0 where it does not."""
    if not (ctx.is_reduced and sea.surface.ground.HAS_LAND):
        return 0.0
    depth = max(optics(ctx).seabed_sight, deepest_surf(sea))
    return depth if depth < sea.surface.ground.seabed_depth else 0.0


def shade_from_above(shading: Shading, water: LitWater, reflection: Reflection) -> None:
    """Open water, where it is set apart, gets a shader with no seabed and no surf."""
    with shading.device.timed("water"):
        shading.in_air(MaterialClass.WATER, "water/water.frag", water, reflection)
        if shading.has_open_water:
            offshore = water._replace(
                detailed=water.detailed._replace(surf=NO_SURF),
                optics=replace(water.optics, HAS_SEABED=False),
            )
            shading.open_water("water/water.frag", offshore, reflection)


def show_hulls(shading: Shading, water: LitWater, hulls: SubmergedHulls) -> None:
    """Add them to the water that `shade_from_above` drew."""
    submerged = _Hulls(submerged_gbuffer=hulls.gbuffer)
    for box in hulls.boxes:
        with shading.device.timed("hulls"), scissored(shading.target, box):
            _add(shading, "water/submerged_hulls.frag", water, submerged)


def show_lamps(shading: Shading, water: LitWater, lamps: Lamps) -> None:
    """Add their streaks to it."""
    with shading.device.timed("lamps"):
        _add(shading, "water/lamp_glitter.frag", water, lamps)


def _add(shading: Shading, fragment: str, *bindings: Bound) -> None:
    added = replace(shading, adds=True)
    added.in_air(MaterialClass.WATER, fragment, bindings)
    if shading.has_open_water:
        added.open_water(fragment, bindings)


def shade_from_below(shading: Shading, water: LitWater, models: Iterable[ShadingModel]) -> None:
    """The surface's underside, the deep, and the solids."""
    shaders = {MaterialClass.WATER: "water/underside.frag", MaterialClass.SKY: "water/deep.frag"}
    shaders |= {model.material_class: model.underwater for model in models}
    for material_class, fragment in shaders.items():
        with shading.device.timed(material_class.name.lower()):
            shading.underwater(material_class, fragment, water)


def shade_normals(shading: Shading, detailed: DetailedSurface) -> None:
    """With the foam's coverage in their fourth channel."""
    shading.either_side(MaterialClass.WATER, "water/normal.frag", detailed)


def draw_specks(ctx: ViewContext, radiance: moderngl.Framebuffer, lit: Bound) -> None:
    """Blend them over whatever is under water. Murkier water has more."""
    mesh = ctx.buffers.get("specks", Mesh, "water/speck.vert")
    murk = _USUAL_CLARITY_M / ctx.scene.water.clarity
    east, south = _DRIFT * ctx.blown + np.multiply(ctx.field.current, ctx.time)
    carried = np.array([east, -_SINKING * ctx.time, south])
    count = min(round(_SPECKS * math.sqrt(murk)), _MOST_SPECKS)
    mesh.draw(
        radiance,
        "water/speck.frag",
        TRANSLUCENT,
        range(QUAD_VERTICES * count),
        lit,
        box_offset=(carried - ctx.view.camera.position) / BOX_M % 1,
        sway_turns=ctx.time / _SWAY_PERIOD_S % 1,
    )
