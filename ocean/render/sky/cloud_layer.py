"""The drifting layers of clouds, with their shadows. The wind only slides their patterns."""

import functools
import math
from dataclasses import replace
from statistics import NormalDist

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.environment.cloud_kinds import CLOUD_SHAPES, Layer, cloud_veil, layers_of, opaque_cover
from ocean.environment.wind import WindHistory, velocity
from ocean.geometry.view import View
from ocean.gpu import Bound, RenderTarget
from ocean.gpu.state import DrawState, clear
from ocean.render.core.bindings.screen import Projection, Screen
from ocean.render.core.bindings.sky import NO_BANKS, SHADOW_MOVES, CloudShadows, Light
from ocean.render.core.context import ViewContext
from ocean.render.sky.atmosphere import stepped_altitude
from ocean.render.sky.cloud_march import WIND_ALOFT, CloudSlab, CloudView, march_slabs, steadied
from ocean.render.sky.cloud_noise import CloudNoise
from ocean.render.textures.patterns import seeded_place
from ocean.waves.warp import tile_transform

_SHADOW_TEXELS = 256
# The shadow map's width, in the height of the clouds or of the camera, whichever is more.
_SHADOW_HEIGHTS = 12.0
_LEAST_DRIFT = 3.0  # m/s
_STRAIN = 0.08
_OVERCAST_GAP = 1e-5  # The share of a full overcast that is still open.
_GRAIN_TURN = 0.6  # rad. Each kind's pattern is turned this much further.
_REPROJECTED_TEXELS = 1.7  # A quarter of such a step is the most that reprojection gets wrong.
_USUAL_HEADROOMS = 1.3  # How far up the clouds that show most are, against the lowest.
_LOWEST_CLOUD = math.radians(5)
_MULTIPLY = DrawState(blend=(moderngl.ZERO, moderngl.SRC_COLOR))


def layer_slabs(ctx: ViewContext, origin: Floats, height: float) -> list[CloudSlab]:
    """Return the layers around a place among them, from far to near for an eye at that height."""
    layers = sorted(layers_of(ctx.scene.sky), key=lambda each: abs(each.base - height))
    return [_slab(layer, ctx.scene.seed, origin) for layer in layers[::-1]]


def cast_shadows(ctx: ViewContext, air: Bound, noise: CloudNoise) -> CloudShadows:
    """Return the layers' shadows. They slide, and are cast again near the edge of their map."""
    sky, origin = ctx.scene.sky, drifted_origin(ctx)
    doublings = math.ceil(math.log2(max(ctx.view.height / sky.cloud_altitude, 1)))
    width = _SHADOW_HEIGHTS * sky.cloud_altitude * 2**doublings
    centre = np.round(origin / width * SHADOW_MOVES) * width / SHADOW_MOVES

    def cast() -> moderngl.Texture:
        target = ctx.buffers.shared.get(
            "cloud shadows", RenderTarget, (_SHADOW_TEXELS,) * 2, dtype="f1"
        )
        clear(target.framebuffer, 1, 1, 1, 1)
        for layer in layers_of(sky):
            bindings = _slab(layer, ctx.scene.seed, centre), noise, air, NO_BANKS
            target.draw("sky/cloud_shadow_map.frag", _MULTIPLY, bindings, map_width=width)
        return target.texture

    wanted = (air, ctx.scene.seed, ctx.quality.mip_filter, width, *centre)
    across, down = (0.5 + (origin - centre) / width).tolist()
    return CloudShadows(
        cloud_shadows=ctx.buffers.shared.remember("cloud shadows", wanted, cast),
        cloud_shadow_place=(across, down, 1 / width),
        far_cloud_shadow=(1 - opaque_cover(sky)) * (1 - cloud_veil(sky)),
    )


def march(ctx: ViewContext, projection: Projection, light: Light, noise: CloudNoise) -> CloudView:
    """Return the layers as the camera sees them.

    They are marched again only when it has turned by a degree or two, or they have drifted by a
    few pixels. In between, the last march is reprojected, as though they were at one height.
    """
    view, (x, z) = ctx.view, drifted_origin(ctx)
    headroom = min(layer.base for layer in layers_of(ctx.scene.sky)) - view.height
    eye = place = np.array([x, view.height, z])
    # Reprojection would blur clouds that have a ray for every pixel.
    if headroom > 0 and ctx.quality.cloud_pixels > 1:
        step = _unseen_step(view, headroom, _REPROJECTED_TEXELS * ctx.quality.cloud_pixels)
        place = np.round(eye / step) * step
        # The eye's height moves a curved horizon, and decides how much fog is over it.
        if view.curvature or ctx.scene.sky.fog_height or step > headroom / 4:
            place[1] = view.height
    marched = steadied(view, (0.0, place[1], 0.0), ctx.quality)

    def draw() -> moderngl.Texture:
        camera = Projection.of(marched, projection.near_plane)
        own = replace(ctx, view=marched)
        return _march(own, "sky/cloud_layer.frag", place[::2], camera, light, noise)

    air = light.daylight, stepped_altitude(view.height)
    wanted = (ctx.scene, ctx.quality.name, marched, air, *place)
    texture = ctx.buffers.remember("clouds", wanted, draw)
    return CloudView.of(texture, marched, (eye - place) / (_USUAL_HEADROOMS * max(headroom, 1)))


def march_to_land(ctx: ViewContext, screen: Screen, light: Light, noise: CloudNoise) -> CloudView:
    """Return the layers as far as what each pixel of the G-buffer sees."""
    fragment = "sky/cloud_before_land.frag"
    return CloudView.of(_march(ctx, fragment, drifted_origin(ctx), screen, light, noise), ctx.view)


def _march(
    ctx: ViewContext, fragment: str, origin: Floats, camera: Bound, light: Light, noise: CloudNoise
) -> moderngl.Texture:
    slabs, bankless = layer_slabs(ctx, origin, ctx.view.height), light._replace(banks=NO_BANKS)
    return march_slabs(ctx, fragment, fragment, slabs, camera, noise, bankless)


def drifted_origin(ctx: ViewContext) -> Floats:
    """The camera's place among the clouds, which all drift as one."""
    return ctx.view.origin_xz - _drifted(ctx.wind, ctx.time)


@functools.lru_cache(maxsize=1)
def _drifted(wind: WindHistory, time: float) -> Floats:
    return wind.run(time, _aloft)


def _aloft(speeds: Floats, ways: Floats) -> Floats:
    return velocity(np.maximum(WIND_ALOFT * speeds, _LEAST_DRIFT), ways)


def _unseen_step(view: View, headroom: float, pixels: float) -> float:
    """Return a length that moves the nearest cloud in view by up to so many pixels."""
    highest = math.radians(view.camera.pitch) + view.upright_half_angle
    nearest = headroom / math.sin(min(max(highest, _LOWEST_CLOUD), math.pi / 2))
    # A power of two stays the same while the camera bobs.
    return math.ldexp(1, math.floor(math.log2(pixels * nearest / view.focal_length)))


def _slab(layer: Layer, seed: int, origin: Floats) -> CloudSlab:
    return _slab_at(layer, seed, tuple(origin.tolist()))


@functools.lru_cache(maxsize=32)
def _slab_at(layer: Layer, seed: int, origin: tuple[float, ...]) -> CloudSlab:
    form, index = CLOUD_SHAPES[layer.kind], list(CLOUD_SHAPES).index(layer.kind)
    width, turn = form.tile * layer.base, _GRAIN_TURN * index
    cosine, sine = math.cos(turn) / width, math.sin(turn) / width
    place = origin + (seeded_place(seed) + index) * width
    clear = min(max(1 - layer.cover, _OVERCAST_GAP), 1 - 1e-9)
    return CloudSlab.of(
        form,
        width,
        form.thickness * layer.base,
        layer.cover,
        cloud_transform=tile_transform(((cosine, sine), (-sine, cosine)), place.tolist(), _STRAIN),
        cloud_base=layer.base,
        cloud_threshold=NormalDist().inv_cdf(clear),
    )
