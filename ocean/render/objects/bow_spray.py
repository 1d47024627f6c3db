"""The spray that bows throw."""

import math
from collections import defaultdict

import moderngl

from ocean.arrays import Floats
from ocean.gpu import QUAD_VERTICES, Bound, Mesh
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.context import ViewContext
from ocean.render.objects.instancing import HULL_LAYOUT

LEAST_SPRAY_SPEED = 3.0  # m/s
LOOP_SECONDS = 64.0

_MOST_SPRITES, _MOST_HALVINGS = 1600, 4
_SPRITES_A_PIXEL = 3.0  # Of a hull's length on the screen. Fewer are drawn larger.


def draw_bow_spray(
    ctx: ViewContext, radiance: moderngl.Framebuffer, hulls: Floats, lit: Bound
) -> None:
    """Blend sprites over the radiance, for the rows of `HULL_LAYOUT` that are fast enough."""
    mesh = ctx.buffers.get("bow spray", Mesh, "objects/bow_spray.vert", instance_layout=HULL_LAYOUT)
    view, by_count = ctx.view, defaultdict(list)
    for row, (x, y, z, *_, stern, bow, speed, _) in enumerate(hulls.tolist()):
        if speed > LEAST_SPRAY_SPEED and ctx.scene.water.foam:
            away = max(math.hypot(x, y - view.height, z), 1)
            wanted = _SPRITES_A_PIXEL * view.focal_length * (bow - stern) / away
            halvings = min(max(round(math.log2(_MOST_SPRITES / wanted)), 0), _MOST_HALVINGS)
            by_count[_MOST_SPRITES >> halvings].append(row)
    for count, fast in by_count.items() or [(1, [])]:  # A warm-up draws even none.
        mesh.set_instances(hulls.take(fast, axis=0))
        mesh.draw(
            radiance,
            "particles/spray.frag",
            TRANSLUCENT,
            range(QUAD_VERTICES * count),
            lit,
            spray_time=ctx.time % LOOP_SECONDS,
            drop_scale=math.sqrt(_MOST_SPRITES / count),
        )
