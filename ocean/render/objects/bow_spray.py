"""The spray that bows throw."""

import math

import moderngl
import numpy as np

from ocean.arrays import Floats
from ocean.gpu import QUAD_VERTICES, Bound, Mesh
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.context import ViewContext
from ocean.render.objects.instancing import HULL_LAYOUT

LEAST_SPRAY_SPEED = 3.0  # m/s
LOOP_SECONDS = 64.0

_MOST_SPRITES, _MOST_HALVINGS = 1600, 4
_BLOCK_SPRITES = _MOST_SPRITES >> _MOST_HALVINGS  # Each instance is so many of one hull's.
_LAYOUT = HULL_LAYOUT | {"first_sprite": 1, "drop_scale": 1}
# Those two for each of a hull's instances, by how often its sprites have been halved.
_BLOCKS = [
    np.array([(first, 2 ** (n / 2)) for first in range(0, _MOST_SPRITES >> n, _BLOCK_SPRITES)])
    for n in range(_MOST_HALVINGS + 1)
]
_ATTRIBUTES = [name for name, count in HULL_LAYOUT.items() for _ in range(count)]
_PLACE_AND_MOTION = np.isin(_ATTRIBUTES, ("pose_origin", "hull_span", "motion"))
_SPRITES_A_PIXEL = 3.0  # Of a hull's length on the screen. Fewer are drawn larger.


def draw_bow_spray(
    ctx: ViewContext, radiance: moderngl.Framebuffer, hulls: Floats, lit: Bound
) -> None:
    """Blend sprites over the radiance, for the rows of `HULL_LAYOUT` that are fast enough."""
    mesh = ctx.buffers.get("bow spray", Mesh, "objects/bow_spray.vert", instance_layout=_LAYOUT)
    view, rows, blocks = ctx.view, [], []
    places_and_motions = hulls[:, _PLACE_AND_MOTION].tolist() if ctx.scene.water.foam else []
    for row, (x, y, z, stern, bow, speed, _) in enumerate(places_and_motions):
        if speed > LEAST_SPRAY_SPEED:
            away = max(math.hypot(x, y - view.height, z), 1)
            wanted = _SPRITES_A_PIXEL * view.focal_length * (bow - stern) / away
            halvings = min(max(round(math.log2(_MOST_SPRITES / wanted)), 0), _MOST_HALVINGS)
            blocks.append(_BLOCKS[halvings])
            rows += [row] * len(blocks[-1])
    mesh.set_instances(
        np.hstack([hulls.take(rows, axis=0), np.vstack(blocks)]) if rows else hulls[:0]
    )
    vertices, time = range(QUAD_VERTICES * _BLOCK_SPRITES), ctx.time % LOOP_SECONDS
    mesh.draw(radiance, "particles/spray.frag", TRANSLUCENT, vertices, lit, spray_time=time)
