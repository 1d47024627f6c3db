"""The `optical_flow` pass, which is worked out from the G-buffer."""

import numpy as np

from ocean.arrays import Floats
from ocean.gpu import Bindings, Bound, Device, RenderTarget
from ocean.gpu.state import DrawState
from ocean.render.core.context import CameraMotion, ViewContext
from ocean.render.core.contract import PreparedView
from ocean.scene.schema import body_names
from ocean.world.state import FLAG_REACH_M


class _Cameras(Bindings, glsl="post/optical_flow.glsl"):
    lens_to_world: Floats
    later_lens_to_world: Floats
    later_intrinsics: tuple[float, ...]


def draw_flow(device: Device, prepared: PreparedView, motion: CameraMotion, water: Bound) -> None:
    """Fill the targets' `flow`. `water` is what surface/moves.glsl reads."""
    ctx, (seconds, now, later) = prepared.ctx, motion
    moves = _body_moves(ctx, seconds)
    table = ctx.buffers.get("body moves", RenderTarget, (3, len(moves)), dtype="f4").texture
    table.write(moves.astype(np.float32))
    intrinsics = [*later.focal_lengths.tolist(), *(later.principal_point + 0.5).tolist()]
    east, south = (later.origin_xz - now.origin_xz).tolist()
    cameras = _Cameras(
        lens_to_world=now.axes,
        later_lens_to_world=later.axes,
        later_intrinsics=(0, 0, 0, 0) if now.is_distorted else tuple(intrinsics),
    )
    # The depth test spares the sky the waves' reads.
    target, seen = prepared.targets.flow, (prepared.screen, cameras)
    device.draw_fullscreen(target, "post/sky_flow.frag", DrawState(depth_test="=="), seen)
    device.draw_fullscreen(
        target,
        "post/optical_flow.frag",
        DrawState(depth_test=None if prepared.enclosure else ">"),  # That clears the depths.
        seen,
        water,
        body_moves=table,
        camera_shift=(east, later.height, south),
    )


def _body_moves(ctx: ViewContext, seconds: float) -> Floats:
    """(instances, 3, 4): from a place on each, measured from under the camera, to its move."""
    bodies = ctx.state.bodies
    moves = np.zeros((1 + len(body_names(ctx.state.moment.scene)), 3, 4))
    (x, z), seen = (
        ctx.view.origin_xz,
        bodies.spheres.in_view(ctx.view, FLAG_REACH_M) if bodies else (),
    )
    for index in np.flatnonzero(seen).tolist():
        assert bodies
        before, after = bodies[index], bodies[index].after(seconds)
        turn = after.axes.T @ before.axes - np.eye(3)
        shift = after.position - before.position - turn @ (before.position - (x, 0, z))
        if instance := bodies.table.instances[index]:
            moves[instance] = np.column_stack([turn, shift])
    return moves
