"""The white water that hulls throw: a bow wave's roller, its drops, and the waves that burst."""

import moderngl
import numpy as np

from ocean.arrays import Floats, Integers
from ocean.bodies.raos import WET_AGES_S
from ocean.bodies.state import BodyStates
from ocean.gpu import QUAD_VERTICES, Bound, Device, Mesh, quad_indices
from ocean.gpu.state import TRANSLUCENT
from ocean.render.core.context import ViewContext
from ocean.render.objects.instancing import HULL_LAYOUT

LEAST_ROLLER_SPEED, LEAST_SPRAY_SPEED = 1.8, 3.0  # m/s
LEAST_SURGE = 0.5  # m/s. Water that rises up a hull any slower does not burst.
SURGE_AGES_S = tuple(((WET_AGES_S[:4] + WET_AGES_S[1:5]) / 2).tolist())
LOOP_SECONDS = 64.0

_MOST_SPRITES, _MOST_HALVINGS = 3200, 5
_BLOCK_SPRITES = _MOST_SPRITES >> _MOST_HALVINGS  # Each instance is so many of one hull's.
_LAYOUT = (
    HULL_LAYOUT | {"formula_height": 1} | {f"surge_{age}": 4 for age in range(len(SURGE_AGES_S))}
)
_LAYOUT |= {"first_sprite": 1, "drop_scale": 1}
# Those two for each of a hull's instances, by how often its sprites have been halved.
_BLOCKS = [
    np.array([(first, 2 ** (n / 3)) for first in range(0, _MOST_SPRITES >> n, _BLOCK_SPRITES)])
    for n in range(_MOST_HALVINGS + 1)
]


def draw_hull_spray(
    ctx: ViewContext,
    radiance: moderngl.Framebuffer,
    bodies: BodyStates,
    hulls: Floats,
    showing: Integers,
    lit: Bound,
) -> None:
    """Blend sprites over the radiance. `hulls` has a row of `HULL_LAYOUT` for each body."""
    mesh = ctx.buffers.get("hull spray", _sprite_mesh)
    surges = bodies.beating[showing, : len(SURGE_AGES_S)].reshape(-1, 16)
    throws = (bodies.speeds[showing] > LEAST_ROLLER_SPEED) | (surges > LEAST_SURGE).any(axis=1)
    throws &= bool(ctx.scene.water.foam)
    if throws.any():
        mesh.set_instances(_instances(ctx, bodies, showing[throws], hulls, surges[throws]))
    else:
        mesh.set_instances(hulls[:0])
    vertices, time = range(QUAD_VERTICES * _BLOCK_SPRITES), ctx.time % LOOP_SECONDS
    mesh.draw(radiance, "particles/white_water.frag", TRANSLUCENT, vertices, lit, spray_time=time)


def _sprite_mesh(device: Device) -> Mesh:
    indices = quad_indices(_BLOCK_SPRITES)
    return Mesh(device, "objects/hull_spray.vert", indices=indices, instance_layout=_LAYOUT)


def _instances(
    ctx: ViewContext, bodies: BodyStates, chosen: Integers, hulls: Floats, surges: Floats
) -> Floats:
    away = np.linalg.norm(bodies.positions[chosen] - ctx.view.camera.position, axis=1).clip(1)
    wanted = ctx.quality.hull_sprites * ctx.view.focal_length * bodies.table.lengths[chosen] / away
    halvings = np.log2(_MOST_SPRITES / wanted).round().clip(0, _MOST_HALVINGS).astype(int)
    blocks = [_BLOCKS[each] for each in halvings.tolist()]
    stems, lifts = bodies.bow_waves[chosen, :2], np.zeros(len(chosen))
    for formula in ctx.field.formulas:
        lifts += formula.displacement(ctx.field.upstream(stems, ctx.time), ctx.time)[:, 1]
    rows = np.column_stack([hulls[chosen], lifts, surges])
    return np.hstack([rows.repeat([len(each) for each in blocks], axis=0), np.vstack(blocks)])
