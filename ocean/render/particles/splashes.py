"""The spray that an impulse throws, and the foam that it leaves. Both show on any sea."""

import math

import moderngl
import numpy as np

from ocean.constants import GRAVITY
from ocean.gpu import QUAD_VERTICES, Bound, Mesh
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.context import ViewContext
from ocean.world.impulses import Impulse

FOAM_FLIGHTS = 3.5  # Its foam lasts this many times as long as its highest drop flies.

_LAYOUT = {"splash_origin": 3, "splash_rest": 2, "splash_height": 1, "splash_age": 1, "seed": 1}
_MESHES = ("particles/splash_foam.vert", "particles/splash_spray.vert")
_SPRAY_FLIGHTS = 1.3  # The jet rises late, so it lands after one.
_MOST_SPLASHES = 96
_STONE_SPRITES, _WAKE_SPRITES = 1400, 70
_FLIGHTS_S = (0.7, 2.2)  # So that one seen from very near, or very far, can be followed by eye.
_HEAD_START_FLIGHTS = 0.14  # So that it shows in its first frame, and while time is paused.


def draw_splashes(
    ctx: ViewContext, radiance: moderngl.Framebuffer, lit: Bound, wave_height: float
) -> None:
    """Blend them over the radiance. Each is a function of its age alone."""
    foam, spray = (ctx.buffers.get(each, Mesh, each, instance_layout=_LAYOUT) for each in _MESHES)
    _place(foam, splashes_in(ctx), ctx)
    quad, fragment = range(QUAD_VERTICES), "particles/splash_foam.frag"
    foam.draw(radiance, fragment, TRANSLUCENT, quad, lit, wave_reach=1.5 * wave_height)
    flying = splashes_in(ctx, _SPRAY_FLIGHTS)
    for is_wake, sprites in ((True, _WAKE_SPRITES), (False, _STONE_SPRITES)):
        _place(spray, [each for each in flying if each.is_wake == is_wake], ctx)
        quads, fragment = range(QUAD_VERTICES * sprites), "particles/white_water.frag"
        spray.draw(radiance, fragment, TRANSLUCENT, quads, lit, is_wake=is_wake)


def _place(mesh: Mesh, impulses: list[Impulse], ctx: ViewContext) -> None:
    (x, z), rows = ctx.view.origin_xz, []
    for impulse in impulses:
        assert impulse.splash
        origin = np.subtract(impulse.splash.origin, (x, 0, z))
        rest, seed = np.subtract(impulse.position, (x, z)), hash(impulse.position) % 2**16
        rows.append([*origin, *rest, impulse.splash.height, _age(impulse, ctx.time), seed])
    mesh.set_instances(np.array(rows))


def splashes_in(ctx: ViewContext, flights: float = FOAM_FLIGHTS) -> list[Impulse]:
    """Return the impulses that have splashed by the view's time, and fewer `flights` before."""
    latest = [each for each in ctx.state.moment.impulses if each.splash][-_MOST_SPLASHES:]
    return [each for each in latest if each.time <= ctx.time and _age(each, ctx.time) < flights]


def _age(impulse: Impulse, time: float) -> float:
    """In flights of its highest drop."""
    assert impulse.splash
    flight = np.clip(2 * math.sqrt(2 * impulse.splash.height / GRAVITY), *_FLIGHTS_S)
    return _HEAD_START_FLIGHTS + (time - impulse.time) / float(flight)
